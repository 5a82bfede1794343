import { readdirSync, readFileSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { MINUTE_MS } from "../../src/core/time.ts";
import { SUBSCRIPTIONS } from "../../src/demo/server/subscriptions.ts";
import { startProgram } from "../support/program.ts";

const folder = new URL(".", import.meta.url);
const contract = readdirSync(folder)
  .filter((name) => !name.endsWith(".test.ts"))
  .map((name) => readFileSync(new URL(name, folder), "utf8"))
  .join("\n");

it("has a case for every command and action that the running program sends", async () => {
  // The simulated home looks every command up here first.
  const lookUp = vi.spyOn(SUBSCRIPTIONS, "get");
  onTestFinished(() => lookUp.mockRestore());
  const program = await startProgram({ at: "2027-01-12T02:30:00+01:00", home: { historyDays: 2 } });
  onTestFinished(program.stop);
  await program.advance(4 * MINUTE_MS);

  const sent = new Set([...lookUp.mock.calls.flat(), ...program.home.actions.map(({ action }) => action)]);
  sent.delete("call_service");
  expect([...sent]).toEqual(expect.arrayContaining(["recorder/statistics_during_period", "script.turn_on"]));
  expect([...sent].filter((name) => !contract.includes(`"${name}"`))).toEqual([]);
});
