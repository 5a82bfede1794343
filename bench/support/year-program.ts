import { once } from "node:events";
import { setImmediate, setTimeout } from "node:timers/promises";
import { getHeapStatistics } from "node:v8";
import WebSocket from "ws";
import { startApp } from "../../src/app/app.ts";
import { parseOptions } from "../../src/options/load.ts";
import { createLog } from "../../src/runtime/log.ts";
import { manualClock } from "../../test/support/manual-clock.ts";

// The whole program on a clock that footprint-year.ts moves, by messages. Each is answered once it has been carried out.
const [{ startMs, options, ...where }] = await once(process, "message");
const clock = manualClock(startMs);
const app = await startApp({
  ...where,
  options: parseOptions(options),
  clock,
  log: createLog({ level: "error", secrets: [], write: (line) => process.stderr.write(line) }),
  host: "127.0.0.1",
  port: 0,
  supervisor: null,
  simulated: false,
});

// Most timers ask Home Assistant nothing, and a round trip after each would slow the run.
let asked = false;
const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (...given) {
  asked = true;
  return send.apply(this, given);
};
const { rest } = app.link;
app.link.rest = (...given) => {
  asked = true;
  return rest(...given);
};

async function settle() {
  await setImmediate();
  if (asked) await app.link.idle();
  asked = false;
}

const orders = {
  advance(byMs) {
    // The home has moved on, and what it sent meanwhile is to be heard first.
    asked = true;
    return clock.advance(byMs, settle);
  },
  jump: (byMs) => clock.jump(byMs),
  /** The bytes held after a collection. */
  async weigh() {
    while (app.bookkeeper.counting()) await setTimeout(20);
    globalThis.gc();
    const { used_heap_size: heapBytes, external_memory: externalBytes } = getHeapStatistics();
    return heapBytes + externalBytes;
  },
  stop: app.stop,
};

process.on("message", async ([order, argument]) => process.send((await orders[order](argument)) ?? null));
process.on("disconnect", () => process.exit());
process.send(app.port);
