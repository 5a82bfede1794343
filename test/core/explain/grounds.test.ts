import { expect, test } from "vitest";
import { reasonOf } from "../../../src/core/explain/grounds.ts";
import { DEFAULT_RULES } from "../../../src/core/house.ts";
import { atHour } from "../../support/house.ts";

function storingNothing(hour, changes = {}) {
  const times = { startMs: atHour(hour), endMs: atHour(hour + 1) };
  const energies = { solarWh: 3000, loadWh: 500, batteryWh: 0 };
  return { ...times, ...energies, exportPrice: 0.08, command: { mode: "limit_charge", powerW: 0 }, ...changes };
}

test.each([
  ["later sun is paid less", {}, { exportPrice: 0.01 }, null, "room_for_sun"],
  ["later sun may pass the feed-in limit", {}, { solarWh: 5000 }, 4000, "room_for_sun"],
  ["later sun is paid the same and all of it can be sold", {}, { solarWh: 5000 }, null, "selling_dear"],
  ["the sun has set", { solarWh: 0, batteryWh: -500 }, { solarWh: 0 }, null, "covering_house"],
])("a limited charge has its true reason where %s", (_where, now, later, feedInLimitW, reason) => {
  const rules = { ...DEFAULT_RULES, feedInLimitW };
  expect(reasonOf(storingNothing(10, now), [storingNothing(12, later)], rules)).toBe(reason);
});
