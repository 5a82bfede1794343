import { readFile } from "node:fs/promises";
import { layOver } from "../../../src/options/load.ts";
import { startSupervisor } from "../../support/supervisor.ts";
import { startIngress } from "../../support/supervisor-ingress.ts";
import { dearEvening } from "./dear-evening.ts";
import { startMirror } from "./mirror.ts";
import { startMosquitto } from "./mosquitto.ts";
import { startProduct } from "./product.ts";

/** Would come out as "49" if anything took it for a template. */
export const BRACED_NAME = "{{ 7 * 7 }}";

const FLOWS = "/api/config/config_entries/flow";

async function probeFiles() {
  const read = async (name: string) => [
    `custom_components/llm_probe/${name}`,
    await readFile(new URL(`llm-probe/${name}`, import.meta.url), "utf8"),
  ];
  return Object.fromEntries(await Promise.all(["__init__.py", "manifest.json"].map(read)));
}

/** The built add-on under a stand-in Supervisor, a real Core with Assist, and a Mosquitto that neither knows of yet. */
export async function startVoiceHouse(onStop: (stop: () => unknown) => void) {
  const scene = await dearEvening();
  const core = await startMirror(scene.home, { configuration: "conversation:\nllm_probe:", files: await probeFiles() });
  onStop(core.stop);
  const mosquitto = await startMosquitto();
  onStop(mosquitto.stop);
  const supervisor = await startSupervisor({ core });
  onStop(supervisor.stop);
  const [garage, cellar] = scene.options.inverters;
  const options = {
    ...scene.options,
    inverters: [garage, { ...cellar, id: BRACED_NAME }],
    mcp: { enabled: true, allow_writes: true },
    voice: { role: "operator" },
    entities: { override_controls: true },
  };
  const product = await startProduct({ core, options, env: supervisor.env });
  onStop(product.stop);
  const owner = (await core.send({ type: "config/auth/list" })).find((user) => user.is_owner);
  const ingress = await startIngress({ target: product.url, user: { id: owner.id, name: owner.name } });
  onStop(ingress.stop);

  const answerForm = async (flowId: string, answers: object) =>
    (await core.rest("POST", `${FLOWS}/${flowId}`, answers)).body;
  return {
    scene,
    core,
    mosquitto,
    supervisor,
    product,
    answerForm,
    startAgain: (changes = {}) => product.start(layOver(options, changes)),
    addIntegration: async (handler: string, answers: object) =>
      answerForm((await core.rest("POST", FLOWS, { handler })).body.flow_id, answers),
    probe: async (action: string, data: object) => (await core.callAction(`llm_probe.${action}`, data, true)).response,
    /** The dashboard's call, as the owner. */
    async panel(method: string, path: string, body?: object) {
      const headers = { "x-batcontrol-panel": "1", "content-type": "application/json" };
      return (await fetch(`${ingress.url}api/v1/${path}`, { method, headers, body: JSON.stringify(body) })).json();
    },
    say: async (text: string, language = "en") =>
      (await core.send({ type: "conversation/process", text, language })).response.speech.plain.speech,
    /** By entity id. */
    async ownStates() {
      const states = await core.send({ type: "get_states" });
      const own = states.filter(({ entity_id: id }) => /^(?!automation)\w+\.batcontrol_edge_/.test(id));
      return Object.fromEntries(own.map((state) => [state.entity_id, state]));
    },
  };
}

export type VoiceHouse = Awaited<ReturnType<typeof startVoiceHouse>>;
