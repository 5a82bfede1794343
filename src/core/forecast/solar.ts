import { at, isKnown, laidOut, replayedDaysAgo, rowsOf, type Timeline } from "./timeline.ts";
import type { ForecastInputs } from "./types.ts";

const TODAY_HOURS = 1;
const TODAY_FADE_HOURS = 3;
const SOFT = 0.05;
const CAP = 1.05;

export function solarFutures(inputs: ForecastInputs, line: Timeline, daysAgo: readonly number[]) {
  const { now, ahead, perDay, slotHours } = line;
  const measured = laidOut(inputs.solarWh, line, now);
  const forecast = laidOut(inputs.solarForecastWh, line, now + ahead);
  const best = new Float64Array(perDay);
  let compared = 0;
  for (let index = 0; index < now; index++) {
    if (at(measured, index) > at(best, index % perDay)) best[index % perDay] = at(measured, index);
    if (isKnown(at(measured, index) + at(forecast, index))) compared++;
  }
  const soft = SOFT * Math.max(...best) + 1;
  const errorBefore = (end: number) => {
    let real = soft;
    let told = soft;
    const fade = Math.exp(-slotHours / TODAY_HOURS);
    for (let index = end - 1, weight = 1; weight > 0.05; index--, weight *= fade) {
      if (!isKnown(at(measured, index) + at(forecast, index))) continue;
      real += weight * at(measured, index);
      told += weight * at(forecast, index);
    }
    return real / told;
  };
  const rows = rowsOf(daysAgo.length, ahead);
  const errorNow = errorBefore(now);
  const fade = Math.exp(-slotHours / TODAY_FADE_HOURS);
  rows.forEach((row, member) => {
    const days = daysAgo[member] ?? 1;
    let extra = errorNow / errorBefore(now - days * perDay) - 1;
    for (let lead = 0; lead < ahead; lead++) {
      const source = now + lead - replayedDaysAgo(line, days, lead) * perDay;
      const told = at(forecast, now + lead);
      const ratio = (at(measured, source) + soft / 10) / (at(forecast, source) + soft / 10);
      extra *= fade;
      if (!isKnown(told)) row[lead] = Math.max(0, at(measured, source)) || 0;
      else if (!isKnown(ratio)) row[lead] = told;
      else
        row[lead] = Math.max(
          0,
          Math.min(told * ratio * (1 + extra), compared > 7 * perDay ? CAP * at(best, lead % perDay) : Infinity),
        );
    }
  });
  const estimated = Array.from(forecast.subarray(now), (value) => !isKnown(value));
  return { rows, estimated, recordDays: Math.floor(compared / perDay) };
}
