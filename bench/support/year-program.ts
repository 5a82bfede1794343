import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { getHeapStatistics } from "node:v8";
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

const orders = {
  advance: (byMs) => clock.advance(byMs, app.link.idle),
  jump: (byMs) => clock.jump(byMs),
  /** The bytes held after a collection, and the bytes resident. */
  async weigh() {
    while (app.bookkeeper.counting()) await setTimeout(20);
    globalThis.gc();
    const { used_heap_size: heapBytes, external_memory: externalBytes } = getHeapStatistics();
    return [heapBytes + externalBytes, process.memoryUsage.rss()];
  },
  stop: app.stop,
};

process.on("message", async ([order, argument]) => process.send((await orders[order](argument)) ?? null));
process.on("disconnect", () => process.exit());
process.send(app.port);
