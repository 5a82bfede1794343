import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));

export const run = promisify(execFile);

/** The caller's environment, less whatever could lead to a real Supervisor or Home Assistant, or came from `npm run`. */
export function plainEnvironment() {
  const inherited = /^(SUPERVISOR_|HASSIO_|HA_|INGRESS_|NODE_ENV$|NODE_OPTIONS$|npm_(?!config_registry))/;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
}

/** With Node 24 and Debian's programs from scripts/install-addon-tools.sh first on the path. */
export function toolEnvironment(tools: string) {
  const programs = ["node/bin", "debian/usr/bin", "debian/bin", "debian/sbin", "debian/usr/sbin"];
  const libraries = readdirSync(join(tools, "debian"), { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith("-linux-gnu"),
  );
  return {
    ...plainEnvironment(),
    PATH: [...programs.map((path) => join(tools, path)), process.env.PATH].join(":"),
    LD_LIBRARY_PATH: libraries.map((path) => join(tools, "debian", path)).join(":"),
  };
}

export async function trackedFiles() {
  const { stdout } = await run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: REPOSITORY,
  });
  return stdout.split("\0").filter(Boolean);
}
