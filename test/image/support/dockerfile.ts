import { cpSync, existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { REPOSITORY, run, toolEnvironment, trackedFiles } from "./tools.ts";

export function dockerInstructions() {
  const lines = readFileSync(join(REPOSITORY, "Dockerfile"), "utf8").replaceAll("\\\n", " ").split("\n");
  return lines
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map((line) => {
      const [verb = "", ...words] = line.split(/\s+/);
      return { verb, words };
    });
}

/** .dockerignore leaves out everything but the names that it lists. */
async function copyContext(context: string) {
  const kept = [...readFileSync(join(REPOSITORY, ".dockerignore"), "utf8").matchAll(/^!(.+)$/gm)].map(
    ([, name]) => name,
  );
  for (const path of await trackedFiles()) {
    const source = join(REPOSITORY, path);
    if (kept.includes(path.split("/")[0]) && existsSync(source)) cpSync(source, join(context, path));
  }
}

function copy(sources: string[], target: string, intoFolder: boolean) {
  for (const source of sources) {
    const named = intoFolder && !statSync(source).isDirectory() ? join(target, basename(source)) : target;
    cpSync(source, named, { recursive: true });
  }
}

/** Compiling takes minutes, so the binary is kept for as long as neither Node nor better-sqlite3 changes. */
async function withCompiledSqlite(tools: string, project: string, node: string, compile: () => Promise<unknown>) {
  const sqlite = join(project, "node_modules/better-sqlite3");
  const { version } = JSON.parse(readFileSync(join(sqlite, "package.json"), "utf8"));
  const [kept, binary] = [
    join(tools, `better-sqlite3-${version}-${node}.node`),
    join(sqlite, "build/Release/better_sqlite3.node"),
  ];
  if (existsSync(kept)) return cpSync(kept, binary);
  await compile();
  cpSync(binary, kept);
}

/**
 * Follows the Dockerfile with a folder for each stage, and returns the last. The base image and `apk add` are left
 * out: the tools stand in for them.
 */
export async function buildImage(tools: string, scratch: string) {
  const context = join(scratch, "context");
  await copyContext(context);
  const env = { ...toolEnvironment(tools), npm_config_nodedir: join(tools, "node") };
  const node = (await run("node", ["--version"], { env })).stdout.trim();
  let [stage, workdir] = ["", "/"];

  for (const { verb, words } of dockerInstructions()) {
    if (verb === "FROM") [stage, workdir] = [join(scratch, words[2] ?? "image"), "/"];
    else if (verb === "WORKDIR") workdir = resolve(workdir, words.join(" "));
    else if (verb === "COPY") {
      const from = words[0]?.startsWith("--from=") ? join(scratch, words.shift()?.slice(7) ?? "") : context;
      const target = words.pop() ?? "";
      copy(
        words.map((source) => join(from, source)),
        join(stage, resolve(workdir, target)),
        target.endsWith("/"),
      );
    } else if (verb === "RUN" && words[0] !== "apk") {
      const cwd = join(stage, workdir);
      mkdirSync(cwd, { recursive: true });
      const step = () => run("nice", ["-n", "15", "sh", "-c", words.join(" ")], { cwd, env, maxBuffer: 1e8 });
      await (words.includes("rebuild") ? withCompiledSqlite(tools, cwd, node, step) : step());
    } else if (!["ARG", "ENV", "RUN", "HEALTHCHECK"].includes(verb)) throw new Error(`Cannot follow ${verb}.`);
  }
  return stage;
}
