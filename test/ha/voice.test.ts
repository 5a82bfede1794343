import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { LANGUAGES } from "../../src/core/language/locale.ts";
import { loadSentences } from "../../src/homeassistant/assist/sentences.ts";
import { mirrorStates } from "./support/mirror.ts";
import { BRACED_NAME, startVoiceHouse, type VoiceHouse } from "./support/voice-house.ts";

// One house for all, since Core is slow to start. Each test goes on from the one before.

const SOON = { timeout: 90_000, interval: 250 };
const MODE = "sensor.batcontrol_edge_mode";
const SELECT = "select.batcontrol_edge_override_mode_garage";
const LEVEL = { en: "How full is the battery?", de: "Wie voll ist der Speicher?" };
const SENSORS = 14;
const CONTROLS = 5;

const stops: (() => unknown)[] = [];
let house: VoiceHouse;
let postedIds: string[];

const modeShown = async () => (await house.core.state(MODE))?.state;
const overrides = async () => (await house.panel("GET", "status")).data.overrides;
const choose = (option: string) => house.core.callAction("select.select_option", { entity_id: SELECT, option });

async function expectSilence() {
  const said = await Promise.all(LANGUAGES.map((language) => house.say(LEVEL[language], language)));
  expect(said).toEqual([expect.stringContaining("It has stopped"), expect.stringContaining("Es wurde beendet")]);
}

/** The same ids as ever, none twice, none unavailable, and all by the one route. */
async function expectSensors(route: "posted" | "mqtt") {
  await vi.waitFor(async () => {
    const sensors = Object.values(await house.ownStates()).filter(({ entity_id: id }) => id.includes("sensor."));
    expect(sensors.map(({ entity_id: id }) => id).sort()).toEqual(postedIds);
    for (const { state, attributes } of sensors) {
      expect([state === "unavailable", attributes.attribution ? "posted" : "mqtt"]).toEqual([false, route]);
    }
    expect(await modeShown()).toBe("hold");
  }, SOON);
}

async function restartCore() {
  await house.core.restart();
  await mirrorStates(house.scene.home, house.core);
}

beforeAll(async () => {
  house = await startVoiceHouse((stop) => stops.unshift(stop));
  await vi.waitFor(async () => expect(await modeShown()).toBe("hold"), SOON);
});

afterAll(async () => {
  const outcomes = [];
  for (const stop of stops) outcomes.push(...(await Promise.allSettled([stop()])));
  expect(outcomes.filter(({ status }) => status === "rejected")).toEqual([]);
});

describe("Home Assistant's own MCP client", () => {
  const addon = { name: "Batcontrol Edge", slug: "local_batcontrol_edge", uuid: "1".repeat(32) };
  const announced = () => house.supervisor.state.discoveries.at(-1);
  const toolsOf = (api: string) => vi.waitFor(() => house.probe("list_tools", { api }), SOON);

  async function callTool(name: string, args: object = {}, api = `mcp-${addon.slug}`) {
    const fullName = Object.keys(await toolsOf(api)).find((known) => known.endsWith(`__batcontrol_${name}`));
    return house.probe("call_tool", { api, name: fullName, arguments: args });
  }

  it("is set up by hand, with the address that the dashboard shows", async () => {
    const { url } = (await house.panel("GET", "voice-key")).data;
    const { result } = await house.addIntegration("mcp", { url });
    const { structuredContent } = await callTool("get_battery", {}, `mcp-${result.entry_id}`);
    expect(structuredContent.data.soc_percent).toBe(40);
    await house.core.rest("DELETE", `/api/config/config_entries/entry/${result.entry_id}`);
  });

  it("is set up from our announcement with one click, and gets the short list", async () => {
    expect(announced().service).toBe("mcp");
    const form = await house.probe("discover", { ...addon, config: announced().config });
    expect(await house.answerForm(form.flow_id, {})).toMatchObject({ type: "create_entry" });
    expect(Object.keys(await toolsOf(`mcp-${addon.slug}`))).toHaveLength(8 + 4);
  });

  it("calls each read of the short list, and is given the summary as its text", async () => {
    const names = Object.keys(await toolsOf(`mcp-${addon.slug}`)).flatMap((name) => name.match(/get_\w+$/) ?? []);
    await expect.poll(async () => (await callTool("get_savings")).structuredContent.available, SOON).toBe(true);
    expect(names).toHaveLength(8);
    for (const name of names) {
      const { error, content, structuredContent } = await callTool(name);
      expect([name, error, structuredContent.available]).toEqual([name, false, true]);
      expect(content).toEqual([{ type: "text", text: structuredContent.summary }]);
    }
  });

  it("writes, and is told why a wrong argument is refused", async () => {
    const override = { inverter_id: "garage", mode: "hold", duration_minutes: 30 };
    const refused = await callTool("set_override", { ...override, duration_minutes: 5000 });
    expect(refused).toMatchObject({ error: true, structuredContent: { reason: expect.stringContaining("1440") } });
    await callTool("set_override", override);
    expect(await overrides()).toMatchObject([{ inverter_id: "garage", mode: "hold" }]);
    await callTool("clear_override", { inverter_id: "garage" });
    expect(await overrides()).toEqual([]);
  });

  it("converts the schema of every tool, and each argument keeps its type and its choices", async () => {
    const { key } = (await house.panel("PUT", "keys/everything", { role: "admin" })).data;
    const config = { url: `${house.product.url}/mcp`, token: key };
    const form = await house.probe("discover", { ...addon, slug: "everything", uuid: "2".repeat(32), config });
    await house.answerForm(form.flow_id, {});
    const converted = Object.entries(await toolsOf("mcp-everything"));
    const client = await house.product.connect(key);
    const { tools } = await client.listTools();
    await client.close();
    const gist = ({ properties = {}, required = [] }) =>
      Object.entries(properties).map(([name, field]) => [
        name,
        // Core hands an integer on as a number.
        field.type.replace("integer", "number"),
        field.enum?.toSorted(),
        required.includes(name),
      ]);
    expect(tools.map(({ name }) => name)).toContain("batcontrol_set_setting");
    expect(converted.map(([name, schema]) => [name.split("__")[1], gist(schema)])).toEqual(
      tools.map(({ name, inputSchema }) => [name, gist(inputSchema)]),
    );
  });

  it("follows a rotated key without a click", async () => {
    const before = announced().config.url;
    await house.panel("PUT", "voice-key");
    await vi.waitUntil(() => announced().config.url !== before, SOON);
    const flow = await house.probe("discover", { ...addon, config: announced().config });
    expect(flow).toMatchObject({ type: "abort", reason: "already_configured" });
    await vi.waitFor(async () => expect((await callTool("get_battery")).error).toBe(false), SOON);
  });
});

describe("Assist without a language model", () => {
  const ANSWERS = {
    level: { en: /^The battery is at 40%/, de: /^Der Speicher steht bei 40 %/ },
    why: { en: /^The battery is at 40% and idle.*advice to hold/, de: /^Der Speicher .* ruht.*Empfehlung/ },
    cheapest_time: { en: /^The cheapest time is/, de: /^Am günstigsten ist es/ },
    plan: { en: /^The plan, which is only advice, is to hold/, de: /^Der Plan, der nur eine Empfehlung ist/ },
    sun: {
      en: /^The sun is expected to give 1\.\d kWh tomorrow/,
      de: /^Morgen bringt die Sonne voraussichtlich 1,\d kWh/,
    },
    savings: { en: /^In the last 30 days the battery/, de: /^In den letzten 30 Tagen/ },
  };

  /** Every optional part, and the first of each choice. */
  function spelledOut(sentence: string): string {
    const simpler = sentence.replace(/[[(]([^[\]()|]*)[^[\]()]*[\])]/, "$1");
    return simpler === sentence ? sentence : spelledOut(simpler);
  }

  it("knows the sentences once the owner has clicked", async () => {
    expect(await house.say(LEVEL.en)).not.toMatch(ANSWERS.level.en);
    expect((await house.panel("GET", "sentences")).data.state).toBe("absent");
    expect(await house.panel("PUT", "sentences")).toMatchObject({ data: { state: "installed" } });
  });

  it.each(LANGUAGES)("answers each sentence in %s", async (language) => {
    for (const [topic, { example, sentences }] of Object.entries(loadSentences(language).topics)) {
      for (const text of [example, ...sentences.map(spelledOut)]) {
        expect(await house.say(text, language), text).toMatch(ANSWERS[topic][language]);
      }
    }
  });
});

describe("without a broker", () => {
  it("our entities are posted as states, and again after a restart of Core", async () => {
    postedIds = Object.keys(await house.ownStates()).sort();
    expect(postedIds).toHaveLength(SENSORS);
    await restartCore();
    await expectSensors("posted");
    expect(await house.say(LEVEL.en)).toContain("40%");
  });

  it("a clean stop makes them unavailable, and Assist says that we have stopped", async () => {
    await house.product.kill("SIGTERM");
    expect(new Set(Object.values(await house.ownStates()).map(({ state }) => state))).toEqual(new Set(["unavailable"]));
    await expectSilence();
  });

  it("Assist says so after a kill too", async () => {
    await house.startAgain();
    await expectSensors("posted");
    await house.product.kill("SIGKILL");
    await expectSilence();
  });

  it("Assist speaks the answer to its own question, and as text", async () => {
    const { events } = await house.core.subscribe({ type: "subscribe_events", event_type: "batcontrol_edge_question" });
    const said = house.say(LEVEL.en);
    const { id } = await vi.waitUntil(() => events[0]?.data, SOON.timeout);
    const answer = (event_data) =>
      house.core.send({ type: "fire_event", event_type: "batcontrol_edge_answer", event_data });
    await answer({ id: "another", text: "Not this one." });
    await answer({ id, text: BRACED_NAME });
    expect(await said).toBe(BRACED_NAME);
  });
});

describe("with Mosquitto", () => {
  it("they stay posted until Home Assistant listens there, and then become one device with the same ids", async () => {
    const { host, ...login } = house.mosquitto.service;
    const health = async () =>
      (await house.panel("GET", "diagnostics")).data.sources.find(({ id }) => id === "entities");
    house.supervisor.state.broker = house.mosquitto.service;
    await house.startAgain();
    await expect.poll(async () => (await health()).fault?.cure, SOON).toContain("MQTT integration");
    await expectSensors("posted");
    const posted = await house.ownStates();

    const other_settings = { set_client_cert: false, set_ca_cert: "off", transport: "tcp" };
    expect(await house.addIntegration("mqtt", { broker: host, ...login, other_settings })).toMatchObject({
      type: "create_entry",
    });
    await expectSensors("mqtt");
    const entries = (await house.core.send({ type: "config/entity_registry/list" })).filter(
      ({ platform }) => platform === "mqtt",
    );
    expect([entries.length, new Set(entries.map((entry) => entry.device_id)).size]).toEqual([SENSORS + CONTROLS, 1]);
    // Core subscribes to each entity's topic a moment after it has made the entity.
    const real = await vi.waitFor(async () => {
      const states = await house.ownStates();
      for (const id of postedIds) {
        const { attribution, ...attributes } = posted[id].attributes;
        expect(Object.keys(states[id].attributes), id).toEqual(expect.arrayContaining(Object.keys(attributes)));
        expect(states[id].attributes.friendly_name).toBe(attributes.friendly_name);
      }
      return states;
    }, SOON);
    expect(Date.parse(real["sensor.batcontrol_edge_next_change"].state)).toBe(house.scene.dearMs);
    expect(real["select.batcontrol_edge_override_mode_7_7"].attributes.friendly_name).toContain(BRACED_NAME);
    expect((await health()).state).toBe("ok");
  });

  it("an automation's override acts and is in the change log, and a copy of its message does not act", async () => {
    const listener = await house.mosquitto.connect();
    const heard = new Promise((resolve) => listener.once("message", (_topic, payload) => resolve(payload)));
    const setNumber = (key: string, value: number) =>
      house.core.callAction("number.set_value", { entity_id: `number.batcontrol_edge_${key}`, value });
    await setNumber("override_power_garage", 1200);
    await setNumber("override_duration", 45);
    await expect
      .poll(async () => (await house.core.state("number.batcontrol_edge_override_duration")).state, SOON)
      .toBe("45");
    await listener.subscribeAsync("batcontrol_edge/command");
    await choose("limit_charge");
    await expect.poll(async () => (await house.core.state(SELECT)).state, SOON).toBe("limit_charge");
    expect(await overrides()).toMatchObject([{ inverter_id: "garage", mode: "limit_charge", power_w: 1200 }]);
    expect((await house.panel("GET", "audit")).data.changes[0]).toMatchObject({
      origin: "mqtt",
      tool: "batcontrol_set_override",
    });

    await choose("automatic");
    await expect.poll(overrides, SOON).toEqual([]);
    await listener.publishAsync("batcontrol_edge/command", await heard, { retain: true });
    await listener.endAsync();
    await expect.poll(house.product.log, SOON).toContain("it was sent before");
    expect(await overrides()).toEqual([]);
  });

  it("a kill makes them unavailable through the last will, and the retained command does not act at the next start", async () => {
    await house.product.kill("SIGKILL");
    await expect.poll(modeShown, SOON).toBe("unavailable");
    await expectSilence();
    await house.startAgain();
    await expectSensors("mqtt");
    expect([house.product.log(), await overrides()]).toEqual([expect.stringContaining("it was retained"), []]);
  });

  it("they are posted while the broker is away, and go back to it, controls and all", async () => {
    await house.mosquitto.goDown();
    await expectSensors("posted");
    await house.mosquitto.comeBack();
    await expectSensors("mqtt");
    await vi.waitFor(async () => {
      await choose("hold");
      expect(await overrides()).toHaveLength(1);
    }, SOON);
    await choose("automatic");
    expect(house.product.log()).not.toContain(house.mosquitto.service.password);
  });

  it("they are back after a restart of Core", async () => {
    await restartCore();
    await expectSensors("mqtt");
  });

  it("the controls go when their option is switched off, and a clean stop leaves the rest unavailable", async () => {
    await house.product.kill("SIGTERM");
    await expect.poll(modeShown, SOON).toBe("unavailable");
    await expectSilence();
    await house.startAgain({ entities: { override_controls: false } });
    await expectSensors("mqtt");
    await expect.poll(async () => Object.keys(await house.ownStates()).sort(), SOON).toEqual(postedIds);
  });
});

it("Assist forgets the sentences on the owner's click, and Core has had no complaint about anything of ours", async () => {
  expect((await house.panel("DELETE", "sentences")).data.state).toBe("absent");
  await expect.poll(() => house.say(LEVEL.en), SOON).not.toContain("40%");
  const complaints = house.core.log().match(/^.*(WARNING|ERROR).*(batcontrol|template|mqtt\.(?!client)).*$/gim) ?? [];
  // The probe asks for the tools until an entry has loaded, and Core logs each try that comes too early.
  expect(complaints.filter((line) => !line.includes("llm_probe.list_tools"))).toEqual([]);
});
