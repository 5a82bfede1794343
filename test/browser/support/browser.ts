import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

/** Without them Chromium dials its makers. No name resolves but the loopback address. */
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export function launchChromium() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: QUIET });
}

/**
 * Gives `open(url, options)`. Each page's test fails on a console error, a breach of the CSP, a dialog, or a request
 * that leaves the dashboard's own path. `statuses` are the HTTP errors that the test brings about.
 */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  return async function open(url, { statuses = [], prepare = (_page): unknown => undefined, ...options } = {}) {
    // Far from the home's zone, so that a time in the browser's would show.
    const context = await browser.newContext({ timezoneId: "Pacific/Auckland", locale: "en-GB", ...options });
    const page = await context.newPage();
    const base = new URL(".", url).href;
    const problems = [];
    const expected = (text) => statuses.some((status) => text.includes(`status of ${status}`));
    page.on("console", (message) => {
      if (message.type() === "error" && !expected(message.text())) problems.push(message.text());
    });
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("dialog", (dialog) => {
      problems.push(`A dialog said ${dialog.message()}`);
      return dialog.dismiss();
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(base) && !request.url().startsWith("data:")) problems.push(request.url());
    });
    onTestFinished(async () => {
      await context.close();
      expect(problems).toEqual([]);
    });
    await prepare(page);
    await page.goto(url);
    return page;
  };
}

/** A card, by its title. */
export function card(page, name) {
  return page.getByRole("region", { name, exact: true });
}

export function button(within, name) {
  return within.getByRole("button", { name, exact: true });
}

export function expectText(locator) {
  return expect.poll(() => locator.innerText(), { timeout: 30_000 });
}

/** Opens a page by its tab, and waits until all of it is there. */
export async function goTo(page, name) {
  await page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
  await page.locator("nav [aria-current]", { hasText: name }).waitFor();
  await page.waitForFunction(() => !document.querySelector(".skeleton"));
}
