import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { prepare } from "../../src/controller/control/sender.ts";
import { bind } from "../../src/homeassistant/inverters/binding.ts";
import { guardAutomation } from "../../src/homeassistant/inverters/guard-automation.ts";
import { guardNames, toNote } from "../../src/homeassistant/inverters/guard-note.ts";
import { HEARTBEAT_SILENCE_SECONDS } from "../../src/homeassistant/inverters/heartbeat.ts";
import { loadProfile } from "../../src/homeassistant/inverters/profile-files.ts";
import { PROFILES } from "../../src/options/inverters.ts";
import { fakeLink } from "../support/fake-link.ts";
import { BRANDS } from "../support/inverters/rig.ts";
import { manualClock } from "../support/manual-clock.ts";
import { type Core, startCore } from "./support/core.ts";

const ODD_ID = `{{ 7 * 7 }} {% raw %} "it's" \\n Süd 🔋`;
/** Helpers cannot play Huawei's actions or GivTCP's timers, and Victron has no grid charge. */
const HOLDING = ["huawei", "givenergy", "victron"];
const HELPER_OF = { select: "input_select", number: "input_number", switch: "input_boolean", button: "input_button" };
const SOON = { timeout: 30_000, interval: 200 };

const clock = manualClock(0);
const link = fakeLink(clock);
const helpers = {
  input_select: { script_mode: { options: ["Self consumption", "Grid charge"] } },
  input_text: { script_inverter: { max: 255, initial: "ids" } },
  input_number: {},
  input_boolean: {},
  input_button: {},
  script: {
    script_battery: {
      sequence: [
        {
          action: "input_text.set_value",
          data: {
            entity_id: "input_text.script_inverter",
            value: "{{ states('input_text.script_inverter') }}|{{ inverter_id }}",
          },
        },
        {
          action: "input_select.select_option",
          data: { entity_id: "input_select.script_mode", option: "{{ mode | replace('_', ' ') | capitalize }}" },
        },
        // As a script that waits out its duration does.
        { delay: "{{ duration_minutes * 60 }}" },
      ],
    },
  },
};

/** Gives the entity of a fake inverter a twin among the helpers, with the same range and state. */
function twinOf(entityId) {
  const [domain, name] = entityId.split(".");
  const helper = HELPER_OF[domain];
  if (!helper) return entityId;
  const { state, attributes } = link.state(entityId);
  const { options, min, max } = attributes;
  const settings = {
    select: { options, initial: state },
    number: { min, max, initial: state },
    switch: { initial: state },
  };
  helpers[helper][name] = settings[domain] ?? {};
  link.setState(`${helper}.${name}`, state, attributes);
  return `${helper}.${name}`;
}

const bindings = PROFILES.map((brand) => {
  const { registry, options = {} } = BRANDS[brand](link, clock, brand);
  const setup = { id: brand === "script" ? ODD_ID : brand, options, profile: { value: brand }, level: { value: null } };
  const binding = bind(loadProfile(brand), setup, registry);
  if (brand !== "script") for (const entity of binding.entities.values()) entity.entityId = twinOf(entity.entityId);
  helpers.input_text[guardNames(setup.id).noteId] = { max: 255 };
  return [brand, binding];
});

let core: Core;

const stateOf = async (entityId) => (await core.state(entityId))?.state;

async function install(config) {
  const path = `/api/config/automation/config/${config.id}`;
  expect(await core.rest("POST", path, config)).toMatchObject({ status: 200 });
  expect((await core.rest("GET", path)).body).toEqual(config);
  await expect.poll(() => stateOf(`automation.${config.id}`), SOON).toBe("on");
}

describe("the guard of each profile, in real Home Assistant", () => {
  beforeAll(async () => {
    core = await startCore({ configuration: stringify(helpers) });
  });

  afterAll(() => core?.stop());

  it.each(bindings)("is accepted for %s, and puts back what a command changed", async (brand, binding) => {
    const note = `input_text.${guardNames(binding.inverterId).noteId}`;
    const guard = guardAutomation(binding, note);
    await install(guard);

    const command = HOLDING.includes(brand) ? { mode: "hold", powerW: 0 } : { mode: "grid_charge", powerW: 2500 };
    const { writes, undoRecord } = prepare(binding, command, null, link);
    const registers = () =>
      Promise.all(writes.flatMap(({ readback }) => (readback ? [stateOf(readback.entityId)] : [])));
    const found = await registers();
    for (const { action, data } of writes) await core.callAction(action, data);
    await expect.poll(registers, SOON).not.toEqual(found);
    await core.callAction("input_text.set_value", {
      entity_id: note,
      value: toNote(binding.profile, undoRecord.found),
    });

    // The wait itself is tested with the whole product.
    await install(JSON.parse(JSON.stringify(guard).replaceAll(`> ${HEARTBEAT_SILENCE_SECONDS}`, "> 0")));
    const trigger = () =>
      core.callAction("automation.trigger", { entity_id: `automation.${guard.id}`, skip_condition: false });
    await expect.poll(() => trigger().then(() => stateOf(note)), SOON).toBe("released");
    expect(await registers()).toEqual(found);
    expect(core.log()).not.toMatch(/(ERROR|WARNING) .*\[homeassistant\.\w+\.(automation|template|script)/);
  });

  it("hands a script the inverter's id as the owner typed it, as the add-on does", async () => {
    expect(await stateOf("input_text.script_inverter")).toBe(["ids", ODD_ID, ODD_ID].join("|"));
  });
});
