import { expect, test } from "vitest";
import { MINUTE_MS } from "../../src/core/time.ts";
import { PANEL } from "../support/endpoint.ts";
import { PLAIN_USER, startBehindIngress } from "./support/addon.ts";
import { card, expectText, goTo, PHONE, useBrowser } from "./support/browser.ts";

const open = useBrowser();

const berlin = new Intl.DateTimeFormat("en-GB", {
  timeZone: "Europe/Berlin",
  weekday: "short",
  hour: "2-digit",
  minute: "2-digit",
});

async function read(url, path) {
  return (await (await fetch(`${url}api/v1/${path}`, { headers: PANEL })).json()).data;
}

test("a plain user sees the mode, the journal, savings and health, and nothing that changes anything", async () => {
  const { url } = await startBehindIngress({ user: PLAIN_USER, savings: true, home: { historyDays: 4 } });
  const page = await open(url);

  await expectText(card(page, "Now")).toMatch(/Applied[\s\S]*because/);
  expect(await page.getByRole("navigation").getByRole("link").allInnerTexts()).toEqual([
    "Now",
    "Journal",
    "Savings",
    "Health",
  ]);
  await goTo(page, "Journal");
  await expectText(card(page, "Decisions")).toContain((await read(url, "decision/history")).decisions[0].sentence);
  await goTo(page, "Savings");
  await expect.poll(async () => (await read(url, "savings"))?.still_counting, { timeout: 60_000 }).toBe(false);
  const savings = await read(url, "savings");
  await expectText(card(page, "Savings")).toContain(
    `€${savings.estimated_planning_saving.toFixed(2)}\nestimated, not earned`,
  );
  await expectText(card(page, "Savings")).toContain("not counted, for want of data");
  expect(await page.getByRole("button").count()).toBe(0);
  await goTo(page, "Health");
  await expectText(card(page, "Inputs and control")).toContain("sensor.simulated_electricity_price");

  for (const hidden of ["control", "setup"]) {
    await page.goto(`${url}#/${hidden}`);
    await expectText(page.getByRole("main")).toBe("This page is for administrators.");
  }
});

test("with control off, the mode is called advice on every page that names it", async () => {
  const { url } = await startBehindIngress({ user: PLAIN_USER, options: { control: { enabled: false } } });
  const page = await open(url);

  await expectText(card(page, "Now")).toMatch(/Advice only[\s\S]*nothing is sent to an inverter/);
  await expectText(card(page, "The next 48 hours")).toContain("Advice only");
  expect(await page.getByText("Applied", { exact: true }).count()).toBe(0);
  await goTo(page, "Journal");
  await expectText(card(page, "Decisions")).toContain("Not applied");
});

test("the chart gives the reason for any period by keyboard, pointer and touch, in the home's time zone", async () => {
  const { url } = await startBehindIngress({ user: PLAIN_USER });
  const [{ periods }, chart] = [await read(url, "plan"), await read(url, "chart")];
  const [fromMs, untilMs] = [chart.past_slots[0].time_start, chart.slots.at(-1).time_end];
  const longest = periods.toSorted(
    (one, other) => other.time_end - other.time_start - (one.time_end - one.time_start),
  )[0];
  async function middleOfLongest(page) {
    const { width } = await page.getByRole("slider").boundingBox();
    return {
      position: { x: (width * ((longest.time_start + longest.time_end) / 2 - fromMs)) / (untilMs - fromMs), y: 60 },
    };
  }

  const page = await open(url);
  const readout = page.locator(".readout");
  await expectText(readout).toContain(periods[0].reason);
  expect(await readout.innerText()).toContain("Tue 12:00–12:15");
  expect(periods.length).toBeGreaterThan(4);
  for (const period of periods.slice(1)) {
    await page.getByRole("slider").press("ArrowUp");
    await expectText(readout).toContain(berlin.format(period.time_start));
    expect(await readout.innerText()).toContain(period.reason);
  }
  expect(await readout.innerText()).toMatch(/Price\n€\S+\nestimated/);
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowLeft");
  await expectText(readout).toMatch(/Tue 11:45–12:00\nMeasured\s+There is no decision/);
  await page.getByRole("slider").hover(await middleOfLongest(page));
  await expectText(readout).toContain(longest.reason);

  const phone = await open(url, PHONE);
  await phone.getByRole("slider").tap(await middleOfLongest(phone));
  await expectText(phone.locator(".readout")).toContain(longest.reason);
});

test("a lost level shows as a fault with its cause and cure, and as unknown rather than 0", async () => {
  const { url, program } = await startBehindIngress({ user: PLAIN_USER });
  program.home.setEntity("sensor.simulated_garage_battery_level", "unavailable");
  await program.advance(15 * MINUTE_MS);
  const { fault } = (await read(url, "diagnostics")).sources.find(({ id }) => id === "soc:garage");
  const page = await open(url);

  await expectText(page.locator(".batteries li").first()).toMatch(/^garage\n–/);
  await page.getByRole("link", { name: "See cause and cure" }).click();
  await expectText(page.locator(".checks li").first()).toContain(`${fault.cause} ${fault.cure}`);
});

test("while the add-on is stopped the page says so, and it recovers by itself", async () => {
  const { url, program } = await startBehindIngress({ user: PLAIN_USER });
  const page = await open(url, { statuses: [502], prepare: (fresh) => fresh.clock.install() });
  await page.getByRole("slider").waitFor();

  await program.stopApp();
  await page.clock.fastForward(15_000);
  await expectText(page.getByRole("main")).toMatch(/does not answer\. What you see may be out of date[\s\S]*because/);
  await program.startApp();
  await page.clock.fastForward(15_000);
  await expectText(page.getByRole("main")).not.toContain("does not answer");
});

test("a hidden tab asks for nothing, and catches up when it is shown", async () => {
  const { url } = await startBehindIngress({ user: PLAIN_USER });
  const page = await open(url, { prepare: (fresh) => fresh.clock.install() });
  await page.getByRole("slider").waitFor();
  // A headless browser has no tabs to switch between.
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await setHidden(true);
  await page.evaluate(() => {
    const real = window.fetch;
    window.asked = [];
    window.fetch = (...args) => window.asked.push(args[0]) && real(...args);
  });

  await page.clock.fastForward(60 * MINUTE_MS);
  expect(await page.evaluate(() => window.asked)).toEqual([]);
  await setHidden(false);
  expect(await page.evaluate(() => window.asked)).toEqual(expect.arrayContaining(["api/v1/status", "api/v1/chart"]));
});
