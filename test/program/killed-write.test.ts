import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../src/runtime/package.ts";
import { startDemoProcess } from "../support/demo-process.ts";
import { scratchFolder } from "../support/scratch-folder.ts";

const CLI = ["--import", "tsx", packagePath("src", "cli", "main.ts")];
const DYING = ["--import", new URL("die-before-replying.mjs", import.meta.url).href];

test("a kill between a write and its reply loses nothing, and ten retries at once do not repeat it", async () => {
  const dataDir = scratchFolder();
  const optionsFile = join(dataDir, "options.yaml");
  writeFileSync(optionsFile, "mcp:\n  allow_writes: true\nplanner:\n  slot_minutes: 60\n");
  const flags = ["--data", dataDir, "--options", optionsFile];
  const create = ["key", "create", "agent", "--role", "operator", "--data", dataDir];
  const key = (await promisify(execFile)(process.execPath, [...CLI, ...create])).stdout.trim();
  const body = { mode: "hold", duration_minutes: 60, idempotency_key: "once" };
  const write = ({ http }) => http.rest("PUT", "inverter/garage/override", { key, body });

  const first = await startDemoProcess([...DYING, ...CLI], flags, key);
  onTestFinished(first.stop);
  await expect(write(first)).rejects.toMatchObject({ code: "ECONNRESET" });
  expect(await first.exited).toEqual([null, "SIGKILL"]);

  const second = await startDemoProcess(CLI, flags, key);
  onTestFinished(second.stop);
  const read = async (path) => (await second.http.rest("GET", path, { key })).json.data;
  const audited = (await read("privacy/mcp-activity")).calls.filter(({ tool }) => tool === "batcontrol_set_override");
  expect(audited).toMatchObject([{ status: "ok" }]);
  const retries = await Promise.all(Array.from({ length: 10 }, () => write(second)));
  const { override } = await read("inverter/garage");
  expect(override.mode).toBe("hold");
  for (const { json } of retries) expect(json).toMatchObject({ idempotent_replay: true, data: { override } });
  expect((await read("audit")).total_count).toBe(1);
}, 240_000);
