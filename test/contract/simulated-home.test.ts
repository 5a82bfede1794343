import { manualClock } from "../support/manual-clock.ts";
import { startTestHome } from "../support/simulated-home.ts";
import { homeAssistantContract } from "./suite.ts";

homeAssistantContract(async () => {
  const home = await startTestHome({ clock: manualClock(Date.now()) });
  return {
    ...home,
    home,
    restartWithoutEnergyDashboard() {
      home.hub.energy.preferences = null;
      return home.restart();
    },
    changeCurrency: async (currency) => home.changeConfig({ currency }),
    renameEntity: async (from, to) => home.renameEntity(from, to),
  };
});
