import { onTestFinished, vi } from "vitest";
import { startProgram } from "./program.ts";
import { startSupervisor } from "./supervisor.ts";
import { INGRESS_PEER } from "./supervisor-ingress.ts";

const WAIT_MS = 60_000;

/** The whole program with little history and long slots, for tests of access. It is ready to answer every tool. */
export async function startSmallProgram(options = {}, app = {}) {
  const small = (own) => ({ ...own, planner: { slot_minutes: 60 } });
  const program = await startProgram({ options: small(options), home: { historyDays: 2 }, app, savings: true });
  const counted = () => vi.waitUntil(() => !program.app.bookkeeper.counting(), WAIT_MS);
  await counted();
  return Object.assign(program, {
    async restart(newOptions) {
      await program.stopApp();
      await program.startApp(small(newOptions));
      await counted();
    },
  });
}

/** The same as an add-on, under a stand-in Supervisor on loopback. Stopped when the test ends. */
export async function startAddonProgram(options, app = {}) {
  const supervisor = await startSupervisor();
  onTestFinished(() => supervisor.stop());
  const { url, token, state } = supervisor;
  const program = await startSmallProgram(options, { ...app, supervisor: { url, token, ingressPeer: INGRESS_PEER } });
  onTestFinished(() => program.stop());
  if (options.mcp?.enabled !== false) await vi.waitUntil(() => state.discoveries.length > 0, WAIT_MS);
  const announced = state.discoveries.at(-1)?.config.url;
  return { program, supervisor, voicePath: announced ? new URL(announced).pathname : "/mcp/none-is-made" };
}
