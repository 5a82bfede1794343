import { expect, onTestFinished, test } from "vitest";
import { createKeyStore } from "../../src/store/keys.ts";
import { addKey } from "../support/endpoint.ts";
import { startProgram } from "../support/program.ts";
import { button, card, expectText, goTo, useBrowser } from "./support/browser.ts";

const open = useBrowser();

async function start(setup) {
  const program = await startProgram({ home: { historyDays: 2 }, ...setup });
  onTestFinished(() => program.stop());
  return { program, url: `http://127.0.0.1:${program.app.port}/` };
}

async function signIn(page, key) {
  await page.getByLabel("Key", { exact: true }).fill(key);
  await page.keyboard.press("Enter");
}

test("a key signs in for as long as the tab lives, a wrong one does not, and a revoked one is signed out", async () => {
  const { program, url } = await start({ options: { mcp: { allow_writes: true } } });
  const key = addKey(program.app.database, "tablet", "operator");
  const page = await open(url, { statuses: [401] });

  await signIn(page, "schlüssel ☃");
  await expectText(page.getByRole("alert")).toContain("That key is not known");
  await signIn(page, ` Bearer ${key} `);
  await card(page, "Now").waitFor();
  await page.reload();
  await goTo(page, "Control");
  await card(page, "Override").waitFor();
  expect(await page.getByRole("heading", { level: 2 }).allInnerTexts()).toEqual(["Pause", "Charge goal", "Override"]);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);

  createKeyStore(program.app.database).remove("tablet");
  await button(page, "Pause control").click();
  await card(page, "Sign in").waitFor();
});

test("a token stays on the device only when asked, and until its holder signs out", async () => {
  const { url } = await start({ options: { api: { auth_token: "grüne Wiese" } } });
  const page = await open(url, { statuses: [401] });
  await page.getByLabel("Stay signed in").check();
  await signIn(page, "grüne Wiese");
  await card(page, "Now").waitFor();
  expect(await page.evaluate(() => localStorage.length)).toBe(1);

  await button(page, "Sign out").click();
  await card(page, "Sign in").waitFor();
  expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
});

test("without a Supervisor the set-up page gives the options to copy, even with writes off", async () => {
  const { program, url } = await start({});
  const key = addKey(program.app.database, "owner", "admin");
  const page = await open(`${url}#/setup`, { statuses: [401] });
  await signIn(page, key);

  await page.getByText("Solar", { exact: true }).click();
  await page.getByLabel("Output sensors", { exact: true }).fill("sensor.east");
  await page.getByLabel("Output sensors 2").fill("Sensor.West");
  await page.getByText("Planner", { exact: true }).click();
  await page.getByLabel("Sell from the battery").check();
  await button(page, "Show the options to copy").click();
  const copied = JSON.parse(await page.locator("pre").innerText());
  expect(copied).toEqual({
    solar: { power_entities: ["sensor.east", expect.stringMatching(/^sensor.west$/i)] },
    planner: { allow_export: true },
  });
});

test("an administrator whose key may not write is told which options to switch on", async () => {
  const { program, url } = await start({});
  const key = addKey(program.app.database, "owner", "admin");
  const page = await open(url, { statuses: [401] });
  await signIn(page, key);
  await goTo(page, "Control");
  await expectText(page.getByRole("main")).toContain("mcp.allow_writes");
});

test("the demo needs no key, and says on every page that its home is simulated", async () => {
  const { url } = await start({ app: { simulated: true } });
  const page = await open(url);
  for (const name of ["Now", "Journal", "Savings", "Health", "Control", "Set-up", "Access"]) {
    await goTo(page, name);
    expect(await page.getByRole("main").innerText()).toMatch(/^Simulated home\./);
  }
});
