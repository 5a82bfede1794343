import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { createAlerts } from "../../src/homeassistant/alerts.ts";
import { openDatabase } from "../../src/store/database.ts";
import { createDocuments } from "../../src/store/documents.ts";
import { fakeLink } from "../support/fake-link.ts";
import { memoryLog } from "../support/log.ts";
import { manualClock } from "../support/manual-clock.ts";

const FAULT = { cause: "The level is lost.", cure: "Check it." };

function setUp(documents = createDocuments(openDatabase(":memory:")), shown = new Map()) {
  const link = fakeLink(manualClock(0));
  const { log, lines } = memoryLog();
  link.actions["persistent_notification.create"] = (data) => shown.set(data.notification_id, data.message);
  link.actions["persistent_notification.dismiss"] = (data) => shown.delete(data.notification_id);
  async function connect(up) {
    link.setConnected(up);
    await setImmediate();
  }
  return { link, lines, shown, connect, documents, alerts: createAlerts({ link, log, documents }) };
}

test("a standing alert is sent and logged once, and dismissed when it is cleared", async () => {
  const { link, lines, shown, alerts } = setUp();
  alerts.raise("level", "No level", FAULT);
  alerts.raise("level", "No level", FAULT);
  expect([link.calls.length, lines.length]).toEqual([1, 1]);
  expect([...shown]).toEqual([["batcontrol_edge_level", "The level is lost.\n\nCheck it."]]);
  alerts.clear("level");
  alerts.clear("never_raised");
  expect([shown.size, link.calls.length]).toEqual([0, 2]);
});

test("an alert raised while Home Assistant is away is delivered afterwards, marked if it is over", async () => {
  const { shown, alerts, connect } = setUp();
  await connect(false);
  alerts.raise("standing", "One", FAULT);
  alerts.raise("past", "Two", FAULT);
  alerts.clear("past");
  await connect(true);
  expect(shown.get("batcontrol_edge_standing")).toMatch(/^The level/);
  expect(shown.get("batcontrol_edge_past")).toMatch(/^This is over now\. The level/);
});

test("an alert that was lost on the way is sent again after the reconnection", async () => {
  const { link, shown, alerts, connect } = setUp();
  const create = link.actions["persistent_notification.create"];
  link.actions["persistent_notification.create"] = () => Promise.reject(new Error("lost"));
  alerts.raise("level", "No level", FAULT);
  await connect(false);
  link.actions["persistent_notification.create"] = create;
  await connect(true);
  expect(shown.size).toBe(1);
});

test("after a restart of Core, which loses them, standing alerts are shown again and cleared ones are not", async () => {
  const { lines, shown, alerts, connect } = setUp();
  alerts.raise("standing", "One", FAULT);
  alerts.raise("past", "Two", FAULT);
  alerts.clear("past");
  await connect(false);
  shown.clear();
  await connect(true);
  expect([[...shown.keys()], lines.length]).toEqual([["batcontrol_edge_standing"], 2]);
});

test("after a restart of the add-on, what an earlier run showed is dismissed unless it is raised again", async () => {
  const before = setUp();
  for (const id of ["cured", "raised_early", "raised_late"]) before.alerts.raise(id, "One", FAULT);
  const { shown, alerts, connect } = setUp(before.documents, before.shown);
  await connect(false);
  alerts.raise("raised_early", "One", FAULT);
  await connect(true);
  alerts.raise("raised_late", "One", FAULT);
  expect([...shown.keys()]).toEqual(["batcontrol_edge_raised_early", "batcontrol_edge_raised_late"]);
});

test("a name in a fault stays text", () => {
  const { shown, alerts } = setUp();
  alerts.raise("name", "Odd", { cause: "![x](y) <b>", cure: "None." });
  expect(shown.get("batcontrol_edge_name")).toContain("!\\[x\\](y) \\<b\\>");
});
