import { onTestFinished } from "vitest";
import { layOver } from "../../../src/options/load.ts";
import { startProgram } from "../../support/program.ts";
import { startSupervisor } from "../../support/supervisor.ts";
import { INGRESS_PEER, startIngress } from "../../support/supervisor-ingress.ts";

export const OWNER = { id: "simulated_owner", name: "owner" };
export const PLAIN_USER = { id: "simulated_user", name: "user" };

/** A Tuesday in winter, at 12:00 in the simulated home. */
export const WINTER_NOON = "2027-01-12T11:00:00Z";

/** The whole program as an add-on, behind stand-ins for the Supervisor and for ingress. `setup` goes to `startProgram`. */
export async function startBehindIngress({ user = OWNER, ...setup } = {}) {
  const supervisor = await startSupervisor();
  const app = { supervisor: { url: supervisor.url, token: supervisor.token, ingressPeer: INGRESS_PEER } };
  const program = await startProgram({ at: WINTER_NOON, ...setup, app });
  supervisor.state.options = layOver(program.home.options, setup.options ?? {});
  // After a restart, ingress must find it where it was.
  program.appSetup.port = program.app.port;
  const ingress = await startIngress({ target: `http://127.0.0.1:${program.app.port}`, user });
  onTestFinished(async () => {
    await ingress.stop();
    await program.stop();
    await supervisor.stop();
  });
  return { program, supervisor, ingress, url: ingress.url };
}
