import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { TOPICS } from "../../src/homeassistant/assist/sentences.ts";
import { OWNER } from "../support/endpoint.ts";
import { startSmallProgram } from "../support/small-program.ts";

const ID = "batcontrol_edge_assist";

let program: Awaited<ReturnType<typeof startSmallProgram>>;
const answers = new Map();

const call = async (name, args = {}) => (await program.app.dispatcher.call(OWNER, name, args)).envelope;
const state = async () => (await call("get_sentences")).data.state;

function ask(topic, language) {
  const id = `${topic} ${language}`;
  program.home.hub.fire("batcontrol_edge_question", { id, topic, language });
  return vi.waitUntil(() => answers.get(id), 30_000);
}

beforeAll(async () => {
  program = await startSmallProgram({ control: { enabled: false } });
  program.app.link.onEvent("batcontrol_edge_answer", ({ id, text }) => answers.set(id, text));
  await program.app.link.idle();
});
afterAll(() => program.stop());

describe("a question from Assist", () => {
  const OPENINGS = {
    level: [/^The battery is at \d+%/, /^Der Speicher steht bei \d+ %/],
    why: [/^The battery .*advice/, /^Der Speicher .*Empfehlung/],
    cheapest_time: [/^The cheapest time is/, /^Am günstigsten ist es/],
    plan: [/^The plan, which is only advice/, /^Der Plan, der nur eine Empfehlung ist/],
    sun: [
      /^The sun is expected to give [\d.]+ kWh tomorrow\.$/,
      /^Morgen bringt die Sonne voraussichtlich [\d,]+ kWh\.$/,
    ],
    savings: [/^In the last 30 days/, /^In den letzten 30 Tagen/],
  };

  it.each(TOPICS)("about %s is answered in the language in which it was asked", async (topic) => {
    expect(await ask(topic, "en")).toMatch(OPENINGS[topic][0]);
    expect(await ask(topic, "de")).toMatch(OPENINGS[topic][1]);
  });

  it("about anything else is ignored, and the log says what is wanted", async () => {
    program.home.hub.fire("batcontrol_edge_question", { id: "odd", topic: "set_override", language: "en" });
    await program.app.link.idle();
    expect([answers.has("odd"), program.logLines.at(-1)]).toEqual([false, expect.stringContaining("cheapest_time")]);
  });
});

describe("the sentences", () => {
  it("are absent until the owner installs them, also after a dry run", async () => {
    await call("set_sentences", { dry_run: true });
    expect([await state(), program.home.hub.automations.size]).toEqual(["absent", 0]);
    expect((await call("set_sentences")).data.state).toBe("installed");
    expect(program.home.hub.automations.get(ID).triggers).toHaveLength(2 * TOPICS.length);
  });

  it("are reported as edited or switched off, and installing again mends both", async () => {
    await program.app.link.callAction({ action: "automation.turn_off", data: { entity_id: `automation.${ID}` } });
    expect(await state()).toBe("inactive");
    program.home.hub.automations.get(ID).triggers.pop();
    expect(await state()).toBe("outdated");
    await call("set_sentences");
    expect(await state()).toBe("installed");
  });

  it("are removed, and removing them twice is harmless", async () => {
    const outcomes = [await call("clear_sentences"), await call("clear_sentences")];
    expect([...outcomes.map(({ data }) => data.state), program.home.hub.automations.size]).toEqual([
      "absent",
      "absent",
      0,
    ]);
  });

  it("cannot be installed while Home Assistant is down, and no change is logged", async () => {
    const changes = async () => (await call("list_changes")).data.total_count;
    const before = await changes();
    await program.home.goDown();
    expect(await call("set_sentences")).toMatchObject({
      available: false,
      reason: expect.stringContaining("try again"),
    });
    expect(await changes()).toBe(before);
  });
});
