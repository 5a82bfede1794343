import { expect, test } from "vitest";
import { MINUTE_MS } from "../../src/core/time.ts";
import { CHEAP_NIGHT, daily, startPlain } from "../support/plain-world.ts";

const excessOf = ({ app }) => app.controller.outlook().planned.request.excessCommands;

test("the live planner is charged for a command of its own", async () => {
  const program = await startPlain({ clock: "01:55", level: 10, world: CHEAP_NIGHT });
  expect(excessOf(program)).toBeLessThanOrEqual(0);
  await program.advance(12 * MINUTE_MS);
  expect(program.home.inverter("garage").command.mode).toBe("grid_charge");
  expect(excessOf(program)).toBeCloseTo(1, 0);
});

test("the live planner is not charged for holding while the car charges", async () => {
  const program = await startPlain();
  program.home.changeWorld({ carW: daily(7000) });
  await program.advance(7 * MINUTE_MS);
  expect(program.home.inverter("garage").command.mode).toBe("hold");
  program.home.changeWorld({ carW: daily(0) });
  await program.advance(10 * MINUTE_MS);
  expect(program.home.inverter("garage").command.mode).toBe("self_consumption");
  expect(excessOf(program)).toBeLessThan(0);
});
