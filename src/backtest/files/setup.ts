import * as z from "zod";
import type { Site } from "../../core/battery.ts";
import { DEFAULT_RULES } from "../../core/house.ts";
import { isTimeZone } from "../../core/local-time.ts";
import { numeric, switchOr } from "../../options/fields.ts";
import { OwnerError } from "../../runtime/owner-error.ts";

const between = (lowest: number, highest: number, hint = "") => {
  const message = `must be a number from ${lowest} to ${highest}${hint}`;
  return z.number(message).min(lowest, message).max(highest, message);
};
const efficiency = numeric(between(0.1, 1, ", such as 0.95"));
const ZONE = 'must be a time zone, such as "Europe/Berlin"';
const CURRENCY = 'must be a currency, such as "EUR"';

// Other keys are dropped unread: `optimum_cost` above all is no business of a controller.
const setupSchema = z.object(
  {
    time_zone: z.string(ZONE).trim().max(64, ZONE).refine(isTimeZone, ZONE),
    currency: z
      .string(CURRENCY)
      .trim()
      .regex(/^\P{C}{1,12}$/u, CURRENCY),
    allow_battery_export: switchOr(false),
    feed_in_limit_w: numeric(between(0, 1e7).optional()),
    battery: z
      .object(
        {
          capacity_wh: numeric(between(100, 1e8, ", in Wh")),
          min_soc_percent: numeric(between(0, 100)),
          max_soc_percent: numeric(between(0, 100)),
          max_charge_w: numeric(between(50, 1e8, ", in W")),
          max_discharge_w: numeric(between(50, 1e8, ", in W")),
          charge_efficiency: efficiency,
          discharge_efficiency: efficiency,
          wear_cost_per_kwh: numeric(between(0, 1e6)),
        },
        "must be an object with the battery's figures",
      )
      .refine((battery) => battery.max_soc_percent > Math.max(1, battery.min_soc_percent), {
        path: ["max_soc_percent"],
        error: "must be a percentage above min_soc_percent",
      }),
  },
  "must be an object",
);

export interface Setup extends Site {
  timeZone: string;
  currency: string;
}

/** What HOME.json holds. */
export function readSetup(raw: unknown): Setup {
  const { data, error } = setupSchema.safeParse(raw);
  if (!data) {
    const causes = error.issues.map(({ path, message }) => `${path.join(".") || "The file"} ${message}`);
    throw new OwnerError(`${causes.join("; ")}.`, "docs/savings.md has an example.");
  }
  const { battery } = data;
  return {
    timeZone: data.time_zone,
    currency: data.currency,
    rules: { ...DEFAULT_RULES, allowExport: data.allow_battery_export, feedInLimitW: data.feed_in_limit_w ?? null },
    battery: {
      capacityWh: battery.capacity_wh,
      minSocPercent: battery.min_soc_percent,
      maxSocPercent: battery.max_soc_percent,
      maxChargeW: battery.max_charge_w,
      maxDischargeW: battery.max_discharge_w,
      chargeEfficiency: battery.charge_efficiency,
      dischargeEfficiency: battery.discharge_efficiency,
      wearCostPerKwh: battery.wear_cost_per_kwh,
    },
  };
}
