import * as z from "zod";
import type { Bookkeeper } from "../../controller/ledger/bookkeeper.ts";
import { localDate } from "../../core/local-time.ts";
import { round } from "../../core/numbers.ts";
import type { OwnEntity } from "../../homeassistant/entities/entity.ts";
import type { Call } from "../operation.ts";
import type { OwnReads } from "../own-reads.ts";
import { numberOrNull } from "../tools/fields.ts";
import { sensorMaker } from "./sensor.ts";

const SENSORS = [
  { key: "savings_today", period: "today" },
  { key: "savings_this_month", period: "this_month" },
  { key: "savings_total", period: "all" },
] as const;

const amount = numberOrNull.transform((exact) => round(exact, 2));
const savingsSchema = z.object({
  total_saving: amount,
  battery_saving: amount,
  planning_saving: amount,
  estimated_planning_saving: amount,
});

function readSensors(reads: OwnReads, call: Call): Promise<OwnEntity[]> {
  const money = { device_class: "monetary", unit_of_measurement: call.locale.currency };
  return Promise.all(
    SENSORS.map(async ({ key, period }) => {
      const outcome = await reads.read("get_savings", { period }, call);
      const traits = period === "all" ? { ...money, state_class: "total" } : money;
      if (outcome.kind !== "answer") return sensorMaker(call)(key, traits, null);
      const { total_saving: total, ...parts } = savingsSchema.parse(outcome.data);
      return sensorMaker(call)(key, traits, total, parts);
    }),
  );
}

/** The function returned adds up the days again only once more has been counted, or a new day has begun. */
export function savingsSensors(reads: OwnReads, bookkeeper: Pick<Bookkeeper, "countedUntilMs">) {
  let last: { basis: string; sensors: OwnEntity[] } | null = null;
  return async (call: Call): Promise<OwnEntity[]> => {
    const basis = JSON.stringify([
      bookkeeper.countedUntilMs(),
      localDate(call.nowMs, call.locale.timeZone),
      call.locale,
    ]);
    if (last?.basis !== basis) last = { basis, sensors: await readSensors(reads, call) };
    return last.sensors;
  };
}
