import type { Bookkeeper } from "../controller/ledger/bookkeeper.ts";
import type { Installation } from "../homeassistant/assist/installation.ts";
import { sentenceOperations } from "./assist/sentence-operations.ts";
import type { Operation } from "./operation.ts";
import { getChart } from "./panel/chart.ts";
import type { PanelContext } from "./panel/context.ts";
import { listEntities } from "./panel/entities.ts";
import { listInverterDetails } from "./panel/inverter-details.ts";
import { getOptionsPreview, setOptions } from "./panel/option-writes.ts";
import { getSetup } from "./panel/setup.ts";
import { getConfig, getVersion } from "./tools/about.ts";
import { getBattery, getCurrent } from "./tools/battery.ts";
import { getBestWindow } from "./tools/best-window.ts";
import { getDecision } from "./tools/decision.ts";
import { forecastTools } from "./tools/forecasts.ts";
import { clearChargeGoal, setChargeGoal } from "./tools/goal-writes.ts";
import { getHealth } from "./tools/health.ts";
import { getInverter, listInverters } from "./tools/inverters.ts";
import { listDecisions } from "./tools/journal.ts";
import { clearOverride, setOverride } from "./tools/override-writes.ts";
import { clearPause, setPause } from "./tools/pause-writes.ts";
import { getPeakShaving } from "./tools/peak-shaving.ts";
import { getPlan } from "./tools/plan.ts";
import { getPriceStatus } from "./tools/price-status.ts";
import { getReplay } from "./tools/replay.ts";
import { getSavings, type SavingsContext } from "./tools/savings.ts";
import { clearSetting, setSetting } from "./tools/setting-writes.ts";
import { getSolar } from "./tools/solar.ts";
import { getStatus } from "./tools/status.ts";
import { trialOperations } from "./tools/trial.ts";
import { getWhatIf } from "./tools/what-if.ts";

const FACTORIES = [
  getStatus,
  getBattery,
  getCurrent,
  getPriceStatus,
  forecastTools,
  getSolar,
  getPeakShaving,
  listInverters,
  getInverter,
  getDecision,
  listDecisions,
  getConfig,
  getVersion,
  getPlan,
  getBestWindow,
  getWhatIf,
  getSavings,
  getHealth,
  setOverride,
  clearOverride,
  setChargeGoal,
  clearChargeGoal,
  setSetting,
  clearSetting,
  setPause,
  clearPause,
  trialOperations,
  getReplay,
  getChart,
  listInverterDetails,
  getSetup,
  listEntities,
  getOptionsPreview,
  setOptions,
  sentenceOperations,
];

/** Every operation about the battery. MCP, REST and the dashboard are projections of this list. */
export function createCatalogue(
  context: PanelContext & SavingsContext & { bookkeeper: Bookkeeper; sentences: Installation },
): Operation[] {
  return FACTORIES.flatMap((create) => create(context));
}
