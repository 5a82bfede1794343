import { expect, test } from "vitest";
import { HOUR_MS, MINUTE_MS } from "../../src/core/time.ts";
import { addKey } from "../support/endpoint.ts";
import { INVERTER_IDS, modesOf, RELEASED, startOwned } from "../support/owned-program.ts";
import { CHEAP_NIGHT, daily, march, startPlain } from "../support/plain-world.ts";

test("a battery that ignores its command is reported as measured, not as commanded", async () => {
  const program = await startPlain({
    level: 10,
    world: CHEAP_NIGHT,
    prepare: (home) => INVERTER_IDS.map((id) => home.ignoreCommands(id)),
  });
  await program.advance(15 * MINUTE_MS);
  const { summary, data } = await program.ask("get_decision");
  expect(data).toMatchObject({ applied: false, measured: { battery: "idle" } });
  expect(summary).toMatch(/^The battery is at 10% and idle.*not in force on the inverter, and the aim is to charge/);
  expect(data.fault.cause).toMatch(/garage|cellar/);
});

test("a charge at .25 although .21 follows names the limit, the later use and the cost of not charging", async () => {
  const world = { importPrice: daily(0.6, [2, 3, 0.25], [3, 4, 0.21]), loadW: daily(1500) };
  const program = await startPlain({ level: 10, world });
  const { summary, data } = await program.ask("get_decision");
  expect(data.explanation).toMatchObject({
    import_price_per_kwh: 0.25,
    cheaper_slot: { time: march("03:00"), price_per_kwh: 0.21, binding_limit: "charge_power" },
    next_use: { time: march("04:00"), price_per_kwh: 0.6 },
  });
  expect(summary).toContain(
    "will be used from 04:00, at €0.60 per kWh, and the cheaper slot at 03:00, at €0.21 per kWh, is already at full charging power",
  );
  expect(summary).toContain(`would cost €${data.explanation.next_best.extra_cost.toFixed(2)} more`);
});

test("a key for one inverter is not told which other one keeps it from charging", async () => {
  const program = await startPlain({ level: 10, world: CHEAP_NIGHT, prepare: (home) => home.ignoreCommands("cellar") });
  await program.advance(15 * MINUTE_MS);
  const [owner, lodger] = [null, ["garage"]].map((ids, index) =>
    addKey(program.app.database, `k${index}`, "viewer", ids),
  );
  const garage = { inverter_id: "garage" };
  expect((await program.ask("get_inverter", garage, owner)).data.control.fault.cause).toContain("cellar");
  for (const [name, args] of [["get_inverter", garage], ["get_health"], ["get_status"], ["get_decision"]]) {
    const envelope = await program.ask(name, args, lodger);
    expect([name, envelope.available, /cellar/i.test(JSON.stringify(envelope))]).toEqual([name, true, false]);
  }
});

test("the journal does not blame someone else for what our last command was still doing", async () => {
  const program = await startOwned();
  await program.tell("set_override", { inverter_id: "garage", mode: "grid_charge", duration_minutes: 5 });
  await program.advance(10 * MINUTE_MS);
  const { data } = await program.ask("get_decision", { at: "02:06" });
  expect(data.mode).toBe("self_consumption");
  expect(data.measured.likely_cause).not.toBe("steered_elsewhere");
});

test("the journal survives a restart, and a decision reads the same a day later", async () => {
  const program = await startPlain({ level: 10, world: CHEAP_NIGHT });
  await program.advance(MINUTE_MS);
  const { sentence, explanation } = (await program.ask("get_decision", { at: "02:01" })).data;
  await program.stopApp();
  expect(modesOf(program)).toEqual(RELEASED);
  await program.clock.advance(24 * HOUR_MS);
  await program.startApp();
  expect((await program.ask("get_decision", { at: "yesterday 02:01" })).data).toMatchObject({
    sentence,
    explanation,
    applied: true,
  });
  expect((await program.ask("get_decision", { at: "yesterday 12:00" })).available).toBe(false);
});

test("while Home Assistant is down after a restart, the journal is still told in local time", async () => {
  const program = await startPlain();
  await program.stopApp();
  await program.home.goDown();
  await program.startApp();
  expect((await program.ask("list_decisions")).data.decisions[0].decided_at_local).toBe("2026-03-10 02:00");
});
