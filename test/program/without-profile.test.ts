import { expect, test } from "vitest";
import { MINUTE_MS } from "../../src/core/time.ts";
import { startOwned } from "../support/owned-program.ts";

/** With control on, and only the inverters in `commandedIds` left with their script. */
async function startCommanding(commandedIds) {
  const program = await startOwned();
  const inverters = program.home.options.inverters.map(({ profile, script, readback_entity, ...plain }) =>
    commandedIds.includes(plain.id) ? { ...plain, profile, script, readback_entity } : plain,
  );
  await program.stopApp();
  await program.startApp({ inverters, mcp: { allow_writes: true } });
  await program.advance(4 * MINUTE_MS);
  return program;
}

test("with control on and no inverter that can be commanded, nothing is called applied", async () => {
  const program = await startCommanding([]);
  const { data, summary } = await program.ask("get_status");
  expect(data).toMatchObject({ control_enabled: true, applied: false });
  expect(data.fault.cause).toContain("has no profile");
  expect(summary).toContain("the command is not in force");
  expect(program.logLines.filter((line) => /WARN Inverter garage has no profile/.test(line))).toHaveLength(1);
});

test("beside an inverter with no profile, the other's command is applied", async () => {
  const program = await startCommanding(["garage"]);
  const inverter = async (id) => (await program.ask("get_inverter", { inverter_id: id })).data;
  expect((await program.ask("get_status")).data).toMatchObject({ applied: true, fault: null });
  expect(await inverter("garage")).toMatchObject({ applied: true, control: { state: "applied" } });
  expect(await inverter("cellar")).toMatchObject({ applied: false, control: { state: "blocked" } });
});

test("an inverter with no profile does not hide why the other's command fails", async () => {
  const program = await startCommanding(["cellar"]);
  program.home.ignoreCommands("cellar");
  await program.tell("set_override", { inverter_id: "cellar", mode: "hold", duration_minutes: 60 });
  await program.advance(6 * MINUTE_MS);
  const { fault } = (await program.ask("get_inverter", { inverter_id: "cellar" })).data.control;
  expect(fault).not.toBeNull();
  expect((await program.ask("get_status")).data.fault).toEqual(fault);
});

test("a dry run of a trial is refused just where the trial would be", async () => {
  const program = await startCommanding(["garage"]);
  const headers = { "x-batcontrol-panel": "1" };
  const dryRun = async (id) =>
    (await program.http.rest("PUT", "trial", { key: program.key, headers, body: { inverter_id: id, dry_run: true } }))
      .json;
  expect(await dryRun("cellar")).toMatchObject({
    error_code: "conflict.state",
    reason: expect.stringContaining("no profile"),
  });
  expect((await dryRun("garage")).available).toBe(true);
  expect(program.app.inverters.lastTrial()).toBeNull();
});
