import { ceilingWh, floorWh, limitWh, storedWhAt } from "../../src/core/battery.ts";
import type { PlanRequest } from "../../src/core/planner/types.ts";
import { toWattHours } from "../../src/core/time.ts";

function term(factor: number, variable: string): string {
  return `${factor < 0 ? "-" : "+"} ${Math.abs(factor).toFixed(6)} ${variable}`;
}

/** The request's horizon on its one expected forecast, in kWh, in the LP format that HiGHS reads. */
export function linearProgram(request: PlanRequest): string {
  const { battery, rules, forecast } = request;
  const kwhAt = (powerW: number) => toWattHours(powerW, forecast.slotMs) / 1000;
  const objective: string[] = [];
  const rows: string[] = [];
  const bounds: string[] = [];
  forecast.slots.forEach((slot, t) => {
    const needKwh = (slot.loadWh - slot.solarWh) / 1000;
    const before = t === 0 ? `= ${storedWhAt(battery, request.socPercent) / 1000}` : `- level${t - 1} = 0`;
    const mostOutKwh = Math.min(kwhAt(battery.maxDischargeW), rules.allowExport ? Infinity : Math.max(0, needKwh));
    const mostSoldKwh = Math.min(
      limitWh(rules.feedInLimitW, forecast.slotMs) / 1000,
      mostOutKwh + Math.max(0, -needKwh),
    );
    objective.push(
      term(slot.importPrice, `buy${t}`),
      term(-slot.exportPrice, `sell${t}`),
      term(battery.wearCostPerKwh, `out${t}`),
    );
    rows.push(
      `buy${t} - sell${t} - clip${t} - in${t} + out${t} = ${needKwh.toFixed(6)}`,
      `level${t} ${term(-battery.chargeEfficiency, `in${t}`)} ${term(1 / battery.dischargeEfficiency, `out${t}`)} ${before}`,
    );
    bounds.push(
      `${floorWh(request) / 1000} <= level${t} <= ${ceilingWh(request) / 1000}`,
      `in${t} <= ${kwhAt(battery.maxChargeW)}`,
      `out${t} <= ${mostOutKwh.toFixed(6)}`,
      `sell${t} <= ${mostSoldKwh.toFixed(6)}`,
      `clip${t} <= ${Math.max(0, -needKwh - mostSoldKwh + 1e-5).toFixed(6)}`,
    );
  });
  return ["Minimize", ...objective, "Subject To", ...rows, "Bounds", ...bounds, "End"].join("\n");
}
