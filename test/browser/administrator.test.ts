import { expect, test, vi } from "vitest";
import { MINUTE_MS } from "../../src/core/time.ts";
import { startBehindIngress } from "./support/addon.ts";
import { button, card, expectText, goTo, useBrowser } from "./support/browser.ts";

const open = useBrowser();

async function openAt(hash, setup = {}, options = {}) {
  const addon = await startBehindIngress(setup);
  const standing = () => addon.program.app.controller.directives.at(addon.program.clock.nowMs());
  return { ...addon, standing, page: await open(`${addon.url}#/${hash}`, options) };
}

test("an override shows its cost first, reaches the inverter once confirmed, and can be ended", async () => {
  const { page, program, standing } = await openAt("control");
  const override = card(page, "Override");
  await override.getByLabel("Inverter").selectOption("cellar");
  await override.getByLabel("Mode").selectOption("Grid charging");
  await override.getByLabel("Power (kW)").fill("2");
  await button(override, "Show the cost").click();
  await expectText(override.getByRole("group")).toMatch(/would .* 2 kW until 13:00, .*(cost|sav)/);

  // What is confirmed must be what was priced.
  await override.getByLabel("Power (kW)").fill("1.5");
  await override.getByRole("group").waitFor({ state: "detached" });
  await page.keyboard.press("Enter");
  await expectText(override.getByRole("group")).toContain("1.5 kW");
  expect(standing().overrides).toEqual([]);
  await button(override, "Confirm").click();
  await expectText(override).toContain("Override on cellar: Grid charging until Tue 13:00");
  await program.advance(MINUTE_MS);
  expect(program.home.inverter("cellar").command).toEqual({ mode: "grid_charge", powerW: 1500 });

  await button(override, "End").click();
  await button(override, "Confirm").click();
  await expect.poll(() => standing().overrides).toEqual([]);
  await goTo(page, "Access");
  await expectText(card(page, "Change log")).toMatch(/set_override\ncellar\nSimulated owner[\s\S]*power_w: 1500/);
});

test("a goal and a setting are made by keyboard alone, and a refusal gives its reason", async () => {
  const { page, standing } = await openAt("control", {}, { statuses: [400] });
  async function enterAndConfirm(within, label, value) {
    await within.getByLabel(label).fill(value);
    await page.keyboard.press("Enter");
    await within.locator(".question:focus").waitFor();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
  }

  await card(page, "Charge goal").getByLabel("Level (%)").fill("5");
  await page.keyboard.press("Enter");
  await expectText(page.getByRole("alert")).toContain("from 10 to 100");
  await enterAndConfirm(card(page, "Charge goal"), "Level (%)", "90");
  await expect
    .poll(() => standing().goal)
    .toMatchObject({ socPercent: 90, byMs: Date.parse("2027-01-12T18:00+01:00") });

  await enterAndConfirm(card(page, "Settings"), "Backup reserve", "25");
  await expect.poll(() => standing().settings).toMatchObject([{ name: "backup_reserve_percent", value: 25 }]);
  await button(page, "Back to the option's 0").click();
  await button(page, "Confirm").click();
  await expect.poll(() => standing().settings).toEqual([]);
});

test("a decimal comma is read as one in an English browser, and what is no number is not sent", async () => {
  const { page } = await openAt("control");
  async function type(within, label, keys) {
    await within.getByLabel(label).clear();
    await within.getByLabel(label).pressSequentially(keys);
    await page.keyboard.press("Enter");
  }
  const [settings, override, goal] = ["Settings", "Override", "Charge goal"].map((name) => card(page, name));

  await type(settings, "Wear for each kWh", "0,05");
  await expectText(settings.getByRole("group")).toContain("€0.05 per kWh");
  await override.getByLabel("Mode").selectOption("Grid charging");
  await expectText(override).toContain("buys what the sun does not give");
  await type(override, "Power (kW)", "1,5 kW");
  await expectText(override.getByRole("group")).toContain(" 1.5 kW");
  await type(goal, "Level (%)", "90 %");
  await expectText(goal.getByRole("group")).toContain("90%");

  await type(settings, "Wear for each kWh", "2 ct");
  expect(await settings.locator("input:invalid").inputValue()).toBe("2 ct");
  expect(await settings.getByRole("group").count()).toBe(0);
});

test("an inverter without a profile is not said to be under control", async () => {
  const inverters = [{ id: "garage", capacity_wh: 10_000, max_charge_w: 4000 }];
  const { page } = await openAt("control", { options: { inverters } });
  await expectText(card(page, "Trial run")).toMatch(/Advice only[\s\S]*has no profile/);
});

test("control is paused until Sunday by the home's clock, and resumed", async () => {
  const { page, standing } = await openAt("control");
  await button(page, "For 2 hours").click();
  await button(page, "Until Sunday").click();
  await button(page, "Pause control").click();
  await expectText(card(page, "Pause")).toContain("paused until Sun 17 Jan, 20:00");
  expect(standing().pause.untilMs).toBe(Date.parse("2027-01-17T20:00+01:00"));

  await goTo(page, "Now");
  await expectText(card(page, "Now")).toContain("Paused");
  await goTo(page, "Control");
  await button(page, "Resume").click();
  await expect.poll(() => standing().pause).toBeNull();
});

test("a trial run warns of the untested profile, and shows what each step did", async () => {
  const { page, program } = await openAt("control", {
    home: { reportEveryMs: 10_000 },
    prepare: (home) => home.setLevel("garage", 50),
  });
  for (const name of ["garage", "cellar"]) {
    await expectText(card(page, name)).toMatch(
      /has not met real hardware[\s\S]*If the add-on dies: The command stands/,
    );
  }
  await button(card(page, "garage"), "Start a trial run").click();
  await button(page, "Confirm").click();
  await button(page, "Stop the trial run").waitFor();
  expect(await button(card(page, "cellar"), "Start a trial run").isDisabled()).toBe(true);

  await program.advance(20 * MINUTE_MS);
  await expectText(card(page, "garage")).toMatch(/Start a trial run[\s\S]*Grid charging.*\nFollowed\nmeasured/);
});

test("last month is replayed before control is on, with what had to be assumed", async () => {
  const { page } = await openAt("savings", {
    options: { control: { enabled: false }, solar: { forecast_entities: ["sensor.missing"] } },
    savings: true,
    home: { historyDays: 4 },
  });
  await button(page, "Work it out").click();
  await expectText(card(page, "What would last month have saved?")).toMatch(
    /estimated, not earned[\s\S]*What had to be assumed\s+No solar forecast/,
  );
});

test("a fresh install shows what was detected, asks for the rest, saves it and comes back with a plan", async () => {
  const options = { inverters: [], control: { enabled: false }, api: { auth_token: "canary-token" } };
  const { page, program, supervisor } = await openAt("now", { options }, { statuses: [400, 403, 502] });
  await page.getByRole("link", { name: "Go to the set-up page" }).click();
  const batteries = page.locator("details.section", { hasText: "Inverter ·" });
  await expectText(batteries.first()).toMatch(/Needs your choice[\s\S]*sensor\.simulated_garage_battery_level/);
  const picker = batteries.first().getByLabel("Level sensor");
  const offered = () => picker.evaluate((input) => [...input.list.options].map(({ value }) => value).sort());
  await expect
    .poll(offered)
    .toEqual(["sensor.simulated_cellar_battery_level", "sensor.simulated_garage_battery_level"]);

  for (const battery of await batteries.all()) {
    await battery.getByLabel("Capacity").fill("lots");
    await battery.getByLabel("Highest charging power").fill("2,5 kW");
  }
  await button(page, "Save and restart").click();
  await expectText(page.getByRole("alert")).toContain("capacity_wh");
  for (const battery of await batteries.all()) await battery.getByLabel("Capacity").fill("10 kWh");
  await button(page, "Save and restart").click();
  await expectText(page.getByRole("main")).toContain("restarting");
  await vi.waitUntil(() => supervisor.state.restarts === 1);
  const saved = JSON.parse(supervisor.optionsJson());
  expect(saved).toMatchObject({
    api: options.api,
    inverters: Array(2).fill({ capacity_wh: 10_000, max_charge_w: 2500 }),
  });

  await program.stopApp();
  await program.startApp(saved);
  await expectText(page.getByRole("main")).toMatch(/the new options are in force[\s\S]*Capacity \(Wh\): 10000/);
  expect(await page.content()).not.toContain("canary");
  await goTo(page, "Now");
  await expectText(page.locator(".readout")).toContain("the plan is to");
});

test("a mistyped entity opens its section of the set-up page, with the fault beside the option it names", async () => {
  const { page } = await openAt("setup", { options: { tariff: { price_entity: "sensor.electricty_price" } } });
  const opened = page.locator("details.section[open]");
  await expectText(opened).toMatch(
    /^Tariff\s+Needs attention[\s\S]*tariff\.price_entity[\s\S]*Price sensor[\s\S]* price_entity/,
  );
  expect(await opened.count()).toBe(1);
});

test("an option that a cure names is not folded away", async () => {
  const inverters = [{ id: "garage", capacity_wh: 10_000, max_charge_w: 4000, profile: "script" }];
  const { page } = await openAt("setup", { options: { inverters } });
  await page.getByLabel("Script", { exact: true }).first().waitFor();
  expect(await page.getByLabel("Read-back entity").first().isVisible()).toBe(false);
});

test("the Assist sentences are installed and removed with a button", async () => {
  const { page, program } = await openAt("setup");
  const { automations } = program.home.hub;
  const before = automations.size;
  await button(page, "Install the sentences").click();
  await button(page, "Remove them").waitFor();
  expect(automations.size).toBe(before + 1);
  await button(page, "Remove them").click();
  await button(page, "Install the sentences").waitFor();
  expect(automations.size).toBe(before);
});

test("a new key is shown once with a client snippet, works, is audited, and stops working when revoked", async () => {
  const { page, program } = await openAt("access");
  const keys = card(page, "Keys");
  await keys.getByLabel("Name").fill("desktop");
  await keys.getByLabel("garage").check();
  await button(keys, "Create a key").click();
  const [key, snippet] = [await keys.locator("pre").first().innerText(), await keys.locator("pre").last().innerText()];
  expect(JSON.parse(snippet).mcpServers.batcontrol).toMatchObject({
    url: "http://127.0.0.1:8099/mcp",
    headers: { Authorization: `Bearer ${key}` },
  });
  expect((await program.ask("list_inverters", {}, key)).data.inverters).toMatchObject([{ id: "garage" }]);

  await page.reload();
  await expectText(card(page, "Audit trail")).toContain("list_inverters\nOK\ndesktop · mcp");
  expect(await page.content()).not.toContain(key);
  await button(keys, "Revoke").click();
  await button(keys, "Confirm").click();
  await expectText(keys).toContain("There are no keys yet.");
  expect((await program.http.rest("GET", "status", { key })).status).toBe(401);
});

test("Home Assistant's key is revealed only when asked for, and rotated", async () => {
  const { page, supervisor } = await openAt("access");
  const voice = card(page, "Home Assistant's key");
  const announced = () => supervisor.state.discoveries.at(-1)?.config.url;
  const first = await vi.waitUntil(announced);
  expect(await voice.innerText()).not.toContain(first);
  await button(voice, "Reveal").click();
  await expectText(voice.locator("pre")).toBe(first);

  await button(voice, "Rotate").click();
  await button(voice, "Confirm").click();
  await vi.waitUntil(() => announced() !== first, 10_000);
  await button(voice, "Reveal").click();
  await expectText(voice.locator("pre")).toBe(announced());
});
