import { sumOf } from "../../core/numbers.ts";
import { chanceOf } from "./chance.ts";
import { around, type Moment } from "./moment.ts";

/** Runs on a share of the days, starting at some time within a window. */
interface Habit {
  name: string;
  powerW: number;
  hours: number;
  earliestHour: number;
  latestHour: number;
  shareOfDays: number;
}

const APPLIANCES: readonly Habit[] = [
  { name: "kettle", powerW: 1800, hours: 0.1, earliestHour: 6.5, latestHour: 8, shareOfDays: 0.9 },
  { name: "washer", powerW: 1100, hours: 1.2, earliestHour: 9, latestHour: 16, shareOfDays: 0.4 },
  { name: "oven", powerW: 2200, hours: 0.7, earliestHour: 17.5, latestHour: 19, shareOfDays: 0.7 },
  { name: "dishwasher", powerW: 900, hours: 1.3, earliestHour: 20, latestHour: 22, shareOfDays: 0.6 },
];

const CAR: Habit = { name: "car", powerW: 7400, hours: 2, earliestHour: 0.5, latestHour: 3, shareOfDays: 0.25 };

export interface Household {
  /** Without the car. */
  loadW(moment: Moment): number;
  carW(moment: Moment): number;
}

function powerOf(habit: Habit, seed: number): (moment: Moment) => number {
  const days = chanceOf(seed, `${habit.name} days`);
  const starts = chanceOf(seed, `${habit.name} starts`);
  return ({ day, hour }) => {
    const startHour = habit.earliestHour + starts.draw(day) * (habit.latestHour - habit.earliestHour);
    const running = days.draw(day) < habit.shareOfDays && hour >= startHour && hour < startHour + habit.hours;
    return running ? habit.powerW : 0;
  };
}

export function createHousehold(seed: number): Household {
  const appliances = APPLIANCES.map((habit) => powerOf(habit, seed));
  const bustle = chanceOf(seed, "bustle");
  return {
    carW: powerOf(CAR, seed),
    loadW(moment) {
      const { day, hour, weekend, summer } = moment;
      const daytimeW = weekend ? 450 * around(moment, 11.5, 3.5) : 450 * around(moment, 7.2, 1.2);
      const peopleW = daytimeW + (600 - 150 * summer) * around(moment, 19.5, 2.5);
      const heatingW = 300 * Math.max(0, 0.3 - summer);
      const steadyW = (220 + peopleW + heatingW) * (0.75 + 0.5 * bustle.drift((day * 24 + hour) * 3));
      return steadyW + sumOf(appliances, (powerAt) => powerAt(moment));
    },
  };
}
