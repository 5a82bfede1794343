import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../src/runtime/package.ts";
import { OPERATIONS } from "../program/access-matrix-rules.ts";
import { addKey } from "../support/endpoint.ts";
import { scratchFolder } from "../support/scratch-folder.ts";
import { startSmallProgram } from "../support/small-program.ts";

const run = promisify(execFile);
let clientsDir;

beforeAll(async () => {
  clientsDir = (await run(packagePath("scripts", "install-mcp-clients.sh"))).stdout.trim();
});

async function startMcp() {
  const program = await startSmallProgram({ mcp: { allow_writes: true } });
  onTestFinished(() => program.stop());
  return { program, url: `http://127.0.0.1:${program.app.port}/mcp` };
}

test("Python's mcp lists every tool and calls it", async () => {
  const { program, url } = await startMcp();
  const env = { ...process.env, BATCONTROL_KEY: addKey(program.app.database, "python", "admin") };
  const tools = Object.entries(OPERATIONS).filter(([, { panelOnly }]) => !panelOnly);
  const byTool = (value) => Object.fromEntries(tools.map(([name, rule]) => [`batcontrol_${name}`, value(rule)]));
  const script = packagePath("test", "clients", "python_client.py");
  const python = join(clientsDir, "venv", "bin", "python");
  const { stdout } = await run(python, [script, url, JSON.stringify(byTool(({ args }) => args))], { env });
  expect(JSON.parse(stdout)).toEqual({
    tools: byTool(() => ({ available: true, refused: true })),
    resources: 5,
    prompts: 2,
  });
});

// The suite's other scenarios want its own fixture tools. It can send no token, so it meets the open loopback.
test.each(["server-initialize", "ping", "tools-list", "resources-list", "prompts-list", "dns-rebinding-protection"])(
  "the conformance scenario %s passes",
  async (scenario) => {
    const { url } = await startMcp();
    const suite = join(clientsDir, "conformance", "node_modules", ".bin", "conformance");
    const node = join(clientsDir, "node", "bin", "node");
    const { stdout } = await run(node, [suite, "server", "--url", url, "--scenario", scenario], {
      cwd: scratchFolder(),
    });
    expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
  },
);
