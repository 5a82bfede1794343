import { describe, expect, it, vi } from "vitest";
import { clamp } from "../../../src/core/numbers.ts";
import { dateOfDay, daysOf } from "../../../src/core/savings/periods.ts";
import { gapsIn } from "../../../src/core/savings/report.ts";
import { DAY_MS, HOUR_MS } from "../../../src/core/time.ts";
import { recordedHome } from "../../support/recorded-home.ts";

const dayOf = (date) => Date.parse(date) / DAY_MS;
const cheapNight = (hour) => (hour % 24 < 2 ? 0.1 : 0.4);

/** Buys 4 kWh in the first two hours, and covers the house with them from 18:00. */
const shifting = {
  price: cheapNight,
  batteryW: (hour) => (hour < 2 ? 2000 : hour >= 18 && hour < 22 ? -1000 : 0),
  level: (hour) => 20 * clamp(hour, 0, 2) - 10 * clamp(hour - 18, 0, 4),
};

async function lived(course, { applied = true, untilHour = 24.25, ...setup } = {}) {
  const home = recordedHome(setup);
  for (let hour = 0; hour <= untilHour; hour += 0.25) home.record(hour, course, { applied });
  await home.count();
  return home;
}

describe("get_savings", () => {
  it("has a count that fails shown in the health report, until one succeeds", async () => {
    const home = recordedHome();
    home.record(3);
    vi.spyOn(home.ledger, "book").mockImplementationOnce(() => {
      throw new Error("disk full");
    });
    await home.count();
    expect(home.bookkeeper.health()).toMatchObject([{ id: "savings", state: "fault" }]);
    await home.count();
    expect(home.bookkeeper.health()).toMatchObject([{ state: "ok", fault: null }]);
  });

  it("credits planning with energy that was bought cheap and used dear, less wear", async () => {
    const home = await lived(shifting, { battery: { wearCostPerKwh: 0.02 } });
    const { data, summary } = await home.savings("yesterday");
    expect(data).toMatchObject({ battery_saving: 0, planning_saving: 1.12, estimated_planning_saving: null });
    expect(data).toMatchObject({ cost_without_battery: 9, counted_hours: 24, missing_hours: 0, losing_day_count: 0 });
    expect(summary).toBe("Yesterday the battery saved €0.00, and planning added €1.12.");
    expect((await home.savings("yesterday", "de")).summary).toMatch(
      /^Gestern .* die Planung hat 1,12\s€ zusätzlich gebracht\.$/,
    );
  });

  it("credits the battery, not planning, with what self-consumption does anyway", async () => {
    const sunny = { ...shifting, price: () => 0.3, sunW: (hour) => (hour < 2 ? 3000 : 0) };
    const { data } = await (await lived(sunny)).savings("yesterday");
    expect(data).toMatchObject({ battery_saving: 1, planning_saving: 0, total_saving: 1 });
  });

  it("does not call a charge a loss while its energy is still in the battery", async () => {
    const { data } = await (await lived(shifting, { untilHour: 3 })).savings("today");
    expect(data).toMatchObject({ planning_saving: 0, stored_value_per_kwh: 0.1 });
  });

  it("goes by the level where the battery has no meter", async () => {
    const { data } = await (await lived({ ...shifting, batteryW: () => null })).savings("yesterday");
    expect(data.planning_saving).toBe(1.2);
  });

  it("shows a losing day", async () => {
    const home = await lived({ ...shifting, price: (hour) => 0.5 - cheapNight(hour) });
    const { data, summary } = await home.savings("last_7_days");
    expect(data.losing_days).toMatchObject([{ date: "2026-03-10", planning_saving: -1.2 }]);
    expect(summary).toContain("planning lost €1.20; one day made a loss");
  });

  it("shows a gap, and counts nothing for it", async () => {
    const home = await lived({ ...shifting, loadW: (hour) => (hour >= 6 && hour < 9 ? null : 1000) });
    const { data, summary } = await home.savings("yesterday");
    expect(data).toMatchObject({ counted_hours: 21, gaps: [{ first_date: "2026-03-10", missing_hours: 3 }] });
    expect(summary).toContain("3 hours are not counted");
  });

  it("estimates what planning would have added with control off, and keeps that out of the total", async () => {
    const home = recordedHome();
    home.record(48.25, { price: cheapNight });
    await home.count();
    const { data, summary } = await home.savings("yesterday");
    expect(data).toMatchObject({ total_saving: 0, planning_saving: null, controlled_hours: 0 });
    expect(data.estimated_planning_saving).toBeCloseTo(10 * (0.4 - 0.1), 1);
    expect(summary).toContain("would have added an estimated");
  });

  it("gives the same estimate hour by hour across restarts as in one go", async () => {
    const [whole, first] = [recordedHome(), recordedHome()];
    whole.record(0, { price: cheapNight });
    whole.record(30, { price: cheapNight });
    await whole.count();
    for (let hour = 0; hour <= 30; hour += 5) {
      const restarted = recordedHome({ database: first.database });
      restarted.record(hour, { price: cheapNight });
      await restarted.count();
    }
    first.record(30, { price: cheapNight });
    const [one, other] = [(await whole.savings("all")).data, (await first.savings("all")).data];
    expect(other.counted_hours).toBe(one.counted_hours);
    expect(other.estimated_planning_saving).toBeCloseTo(one.estimated_planning_saving, 1);
  });

  it("says what is missing while nothing can be counted", async () => {
    const home = await lived({ price: () => null }, { untilHour: 2 });
    expect(await home.savings("today")).toMatchObject({
      kind: "unavailable",
      reason: expect.stringContaining("price"),
    });
  });

  it("reports ten years by the month", async () => {
    const home = await lived(shifting);
    const [totals] = home.slots.daysBetween(0, dayOf("2026-03-10"));
    home.slots.save(
      [],
      Array.from({ length: 3649 }, (_, back) => ({ ...totals, day: totals.day - 1 - back })),
    );
    const { data } = await home.savings("all");
    expect(data).toMatchObject({ planning_saving: 4380, breakdown_by: "month", missing_hours: 0 });
    expect(data.breakdown.at(-2)).toMatchObject({ date: "2026-02", planning_saving: 33.6 });
  });

  it("finds last month across a new year, and no gap in a day of 23 hours", () => {
    expect(daysOf("last_month", dayOf("2027-01-15")).map(dateOfDay)).toEqual(["2026-12-01", "2026-12-31"]);
    const day = dayOf("2027-03-28");
    const span = { firstDay: day, lastDay: day, countedUntilMs: Infinity, timeZone: "Europe/Berlin" };
    expect(gapsIn([{ day, controlledMs: 23 * HOUR_MS, advisedMs: 0 }], span)).toEqual([]);
  });
});

describe("the replay of last month", () => {
  it("answers at once, and later gives the saving and what had to be assumed", async () => {
    const home = recordedHome();
    home.record(73, { price: (hour) => (hour < 48 ? null : cheapNight(hour)) });
    expect((await home.replay()).data).toMatchObject({ progress_percent: 0, result: null });
    const { data } = await vi.waitUntil(async () => home.replay().then((reply) => reply.data.result && reply), {
      timeout: 60_000,
    });
    expect(data.assumptions).toMatchObject([{ input: "import_price", share_percent: 50 }]);
    expect(data.result.estimated_planning_saving).toBeCloseTo(2 * 10 * (0.4 - 0.1), 1);
  });

  it("wants two days of history", async () => {
    const home = recordedHome();
    home.record(30);
    expect(await home.replay()).toMatchObject({ kind: "unavailable" });
  });

  it("ends with the program", async () => {
    const [stopped, running] = [recordedHome(), recordedHome()];
    for (const home of [stopped, running]) home.record(73);
    const [ended, goingOn] = [stopped, running].map(({ bookkeeper }) => bookkeeper.monthReplay());
    stopped.bookkeeper.stop();
    await vi.waitUntil(() => goingOn.progress > 0, 60_000);
    running.bookkeeper.stop();
    expect(ended.progress).toBe(0);
  });
});
