import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startBehindIngress } from "./support/addon.ts";
import { card, expectText, goTo, PHONE, useBrowser } from "./support/browser.ts";

const open = useBrowser();

const TABS = {
  en: ["Now", "Journal", "Savings", "Health", "Control", "Set-up", "Access"],
  de: ["Jetzt", "Journal", "Ersparnis", "Zustand", "Steuerung", "Einrichtung", "Zugriff"],
};

/** Where to keep a picture of each page, for a look by eye. */
const SCREENSHOTS = process.env.SCREENSHOTS;

async function unfoldAll(page) {
  await page.waitForLoadState("networkidle");
  await page.evaluate(() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
  });
}

const overflowPx = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
const [LIGHT, DARK] = ["rgb(250, 250, 250)", "rgb(17, 17, 17)"];

test.each([
  ["en", "light", "desktop"],
  ["de", "dark", "phone"],
])("in %s and %s, every page fits a %s, and each control has a name", async (language, colorScheme, device) => {
  const { url } = await startBehindIngress({ savings: true, home: { language, historyDays: 4 } });
  const page = await open(url, { colorScheme, ...(device === "phone" && PHONE) });
  await page.getByRole("slider").waitFor();
  expect(await background(page)).toBe(colorScheme === "dark" ? DARK : LIGHT);
  expect(await page.locator("html").getAttribute("lang")).toBe(language);

  for (const name of TABS[language]) {
    await goTo(page, name);
    if (SCREENSHOTS) {
      mkdirSync(SCREENSHOTS, { recursive: true });
      await page.screenshot({ path: join(SCREENSHOTS, `${device}-${name}.png`), fullPage: true });
    }
    await unfoldAll(page);
    expect(await overflowPx(page), name).toBe(0);
    const tree = await page.locator("body").ariaSnapshot();
    expect(tree.match(/- (button|link|textbox|combobox|spinbutton|checkbox|slider)(?! ").*/g), name).toBeNull();
    expect(tree, name).not.toMatch(/undefined|NaN|\[object/);
  }
});

test("framed by Home Assistant, it follows the theme that the user chose there", async () => {
  const { url } = await startBehindIngress();
  const body = `<html style="--primary-text-color: #e1e1e1"><link rel="icon" href="data:,"><iframe src="./"></iframe>`;
  const prepare = (fresh) => fresh.route(`${url}host`, (route) => route.fulfill({ contentType: "text/html", body }));
  const page = await open(`${url}host`, { colorScheme: "light", prepare });
  const [frame] = page.mainFrame().childFrames();

  await expect.poll(() => background(frame)).toBe(DARK);
  await page.evaluate(() => document.documentElement.style.setProperty("--primary-text-color", "rgb(33 33 33)"));
  await expect.poll(() => background(frame)).toBe(LIGHT);
});

test("names from Home Assistant and from the options stay text, however hostile or long", async () => {
  const hostile = `<img src=x onerror=alert(1)>"'</script>${"W".repeat(40)}`;
  const level = "sensor.simulated_garage_battery_level";
  const inverters = [
    { id: hostile, soc_entity: level, capacity_wh: 10_000, max_charge_w: 4000 },
    { id: "cellar", soc_entity: "sensor.simulated_cellar_battery_level", capacity_wh: 5000, max_charge_w: 2500 },
  ];
  const prepare = (home) => home.setEntity(level, "50", { friendly_name: hostile, unit_of_measurement: "%" });
  const { url } = await startBehindIngress({ options: { inverters, control: { enabled: false } }, prepare });
  const page = await open(url, PHONE);

  await expectText(card(page, "Now")).toContain(hostile);
  for (const name of TABS.en) {
    await goTo(page, name);
    if (name === "Control") await expectText(card(page, "Trial run")).toContain(hostile);
    if (name === "Set-up")
      expect(await page.locator(`datalist [value="${level}"]`).getAttribute("label")).toContain(hostile);
    await unfoldAll(page);
    expect(await page.locator("body img, body script").count(), name).toBe(0);
    expect(await overflowPx(page), name).toBe(0);
  }
  await expectText(card(page, "Keys")).toContain(hostile);
});
