import { rm } from "node:fs/promises";
import { join } from "node:path";
import { homeAssistantContract } from "../contract/suite.ts";
import { manualClock } from "../support/manual-clock.ts";
import { startTestHome } from "../support/simulated-home.ts";
import { startMirror } from "./support/mirror.ts";

/** A script whose only effect is its read-back entity. */
const INVERTER = `
script:
  simulated_inverter:
    fields: { inverter_id: {}, mode: {}, power_w: {}, duration_minutes: {} }
    sequence:
      - event: inverter_commanded
        event_data: { mode: "{{ mode }}" }
template:
  - triggers: [{ trigger: event, event_type: inverter_commanded }]
    sensor: [{ name: Simulated garage mode, state: "{{ trigger.event.data.mode }}" }]
`;

homeAssistantContract(async () => {
  const home = await startTestHome({ clock: manualClock(Date.now()) });
  await home.stop();
  const core = await startMirror(home, { configuration: INVERTER });
  return {
    ...core,
    home,
    async restartWithoutEnergyDashboard() {
      await core.goDown();
      await rm(join(core.folder, ".storage", "energy"));
      await core.comeBack();
    },
    changeCurrency: (currency) => core.send({ type: "config/core/update", currency }),
    renameEntity: (from, to) =>
      core.send({ type: "config/entity_registry/update", entity_id: from, new_entity_id: to }),
  };
});
