import { readFileSync } from "node:fs";
import { Server } from "node:net";

// Loaded into the server with --import. From the moment it listens, this notes the longest time between two turns of
// its event loop, less what it spent waiting for a core. Each message gets that figure, and says whether to watch on.
const TICK_MS = 5;

const ownTimeMs = () => performance.now() - Number(readFileSync("/proc/self/schedstat", "utf8").split(" ")[1]) / 1e6;
let longestMs = 0;
let timer;

function watch() {
  let lastMs = ownTimeMs();
  timer ??= setInterval(() => {
    const nowMs = ownTimeMs();
    longestMs = Math.max(longestMs, nowMs - lastMs);
    lastMs = nowMs;
  }, TICK_MS);
}

const { listen } = Server.prototype;
Server.prototype.listen = function (...given) {
  return listen.apply(this.once("listening", watch), given);
};

process.on("message", ({ watching }) => {
  process.send(longestMs);
  longestMs = 0;
  clearInterval(timer);
  timer = undefined;
  if (watching) watch();
});
