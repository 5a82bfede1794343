import { expect, test } from "vitest";
import { activityOf } from "../../../src/core/explain/activity.ts";

const battery = { minSocPercent: 10, maxSocPercent: 100 };

test.each([
  // level, battery W, grid W, sun W, load W, our mode in force
  [[10, 0, 600, 0, 600, null], "idle at_floor"],
  [[60, 0, 600, 0, 600, null], "idle steered_elsewhere"],
  [[60, 0, 600, 0, 600, "hold"], "idle our_command"],
  [[60, 10, 0, 600, 600, null], "idle sun_covers_house"],
  [[100, 0, -3000, 3600, 600, null], "idle full"],
  [[60, 0, -3000, 3600, 600, null], "idle steered_elsewhere"],
  [[60, 3000, 0, 3600, 600, null], "charging storing_surplus"],
  [[60, 3000, 3600, 0, 600, null], "charging steered_elsewhere"],
  [[60, 3000, 3600, 0, 600, "grid_charge"], "charging our_command"],
  [[60, -600, null, 0, 600, null], "discharging covering_house"],
  [[60, -3000, -2400, 0, 600, null], "discharging steered_elsewhere"],
  [[10, null, null, null, null, "grid_charge"], "unknown unknown"],
  [[60, null, 600, 0, 600, null], "unknown unknown"],
  [[null, 0, 600, 0, 600, null], "idle unknown"],
  [[null, 0, -3000, 3600, 600, null], "idle unknown"],
  [[null, 0, null, null, null, null], "idle unknown"],
])("measurements %j mean %s", ([socPercent, batteryW, gridW, solarW, loadW, standing], meaning) => {
  const { motion, cause } = activityOf(
    { socPercent, batteryW, gridW, solarW, loadW },
    battery,
    standing ? [standing] : [],
  );
  expect(`${motion} ${cause}`).toBe(meaning);
});
