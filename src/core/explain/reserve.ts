import type { ForecastSlot } from "../forecast/types.ts";
import type { Battery } from "../house.ts";

/**
 * The stored energy that slots dearer than the first will need, less what the sun brings before them. It counts up
 * to the first slot cheap enough to refill from, and takes no notice of the battery's size.
 */
export function neededForDearerSlotsWh([now, ...later]: readonly ForecastSlot[], battery: Battery): number {
  if (!now) return 0;
  const { chargeEfficiency, dischargeEfficiency, wearCostPerKwh } = battery;
  const refillsAt = later.findIndex(
    (slot) => slot.importPrice / (chargeEfficiency * dischargeEfficiency) + wearCostPerKwh < now.importPrice,
  );
  return later.slice(0, refillsAt < 0 ? undefined : refillsAt).reduceRight((neededWh, slot) => {
    const deficitWh = slot.loadWh - slot.solarWh;
    if (deficitWh < 0) return Math.max(0, neededWh + deficitWh * chargeEfficiency);
    return slot.importPrice > now.importPrice ? neededWh + deficitWh / dischargeEfficiency : neededWh;
  }, 0);
}
