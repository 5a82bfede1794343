import { expect, test } from "vitest";
import { createJournal } from "../../src/controller/journal.ts";
import { MINUTE_MS } from "../../src/core/time.ts";
import { openDatabase } from "../../src/store/database.ts";
import { createDecisionStore, MAX_DECISIONS } from "../../src/store/decisions.ts";
import { memoryLog } from "../support/log.ts";

const decision = (mode, more = {}) => ({
  command: { mode, powerW: 0 },
  reason: "saving_for_later",
  inverters: [],
  rulesInForce: [],
  delivery: "advised",
  measured: { socPercent: 50, batteryW: null, gridW: null, solarW: null, loadW: null },
  grounds: null,
  untilMs: null,
  fault: null,
  sentence: "First.",
  ...more,
});

function setUp() {
  const database = openDatabase(":memory:");
  const store = createDecisionStore(database);
  const open = () => createJournal(store, memoryLog().log);
  const rows = () =>
    store
      .newestFirst(10, 0)
      .map((row) => [row.decision.command.mode, row.decidedAtMs / MINUTE_MS, row.confirmedAtMs / MINUTE_MS]);
  return { database, store, open, rows, journal: open() };
}

test("an unchanged decision extends its row, which keeps its time and its sentence", () => {
  const { journal, store, rows } = setUp();
  journal.record(decision("hold"), 0);
  const standing = journal.record(decision("hold", { sentence: "Fresh." }), 3 * MINUTE_MS);
  expect(standing).toMatchObject({ decidedAtMs: 0, decision: { sentence: "Fresh." } });
  expect(rows()).toEqual([["hold", 0, 3]]);
  expect(store.decidedBy(MINUTE_MS).decision.sentence).toBe("First.");
});

test("a quick restart goes on with the last row, but no row claims a long one", () => {
  const { journal, open, store, rows } = setUp();
  journal.record(decision("hold"), 0);
  open().record(decision("hold"), 4 * MINUTE_MS);
  open().record(decision("hold"), 60 * MINUTE_MS);
  expect(rows()).toEqual([
    ["hold", 60, 60],
    ["hold", 0, 4],
  ]);
  expect(store.modeChangesSince(0)).toBe(0);
});

test("a command counts as applied only once it is confirmed, in the same row", () => {
  const { journal, store } = setUp();
  const deliveries = ["pending", "applied", "pending", "applied", "failed"].map((delivery, second) => {
    journal.record(decision("hold", { delivery }), second * 1000);
    return `${store.count()} ${store.newestFirst(1, 0)[0].decision.delivery}`;
  });
  expect(deliveries).toEqual(["1 pending", "1 applied", "1 applied", "1 applied", "2 failed"]);
});

test("decisions made while the disk refuses are reported, and written when it relents", () => {
  const { journal, database, rows } = setUp();
  database.pragma("query_only = ON");
  journal.record(decision("hold"), 0);
  expect(journal.record(decision("export"), MINUTE_MS).decision.command.mode).toBe("export");
  expect(journal.health()[0].state).toBe("fault");
  database.pragma("query_only = OFF");
  journal.record(decision("export"), 4 * MINUTE_MS);
  expect(rows()).toEqual([
    ["export", 1, 4],
    ["hold", 0, 0],
  ]);
  expect(journal.health()[0].state).toBe("ok");
});

test("past its cap the journal drops its oldest rows, and still counts and pages right", () => {
  const { store } = setUp();
  for (let index = 0; index < MAX_DECISIONS + 5; index++) {
    store.add({ decidedAtMs: index, confirmedAtMs: index, modeChanged: false, decision: decision("hold") });
  }
  expect(store.count()).toBe(MAX_DECISIONS);
  expect(store.newestFirst(5, MAX_DECISIONS - 2).map((row) => row.decidedAtMs)).toEqual([6, 5]);
});

test("a mode stands since it began, through a new reason and a quick restart, but not through a long one", () => {
  const { journal, open } = setUp();
  journal.record(decision("export"), 0);
  journal.record(decision("hold"), MINUTE_MS);
  const forCar = decision("hold", { reason: "car_charging" });
  expect(journal.record(forCar, 2 * MINUTE_MS)).toMatchObject({ decidedAtMs: 2 * MINUTE_MS, modeSinceMs: MINUTE_MS });
  expect(open().record(forCar, 5 * MINUTE_MS).modeSinceMs).toBe(MINUTE_MS);
  open().record(forCar, 60 * MINUTE_MS);
  expect(open().record(forCar, 62 * MINUTE_MS).modeSinceMs).toBe(60 * MINUTE_MS);
});
