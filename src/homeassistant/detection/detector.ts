import type { Alerts } from "../../core/control.ts";
import type { Options } from "../../options/schema.ts";
import type { Log } from "../../runtime/log.ts";
import type { Documents } from "../../store/documents.ts";
import { openMemory } from "../../store/memory.ts";
import { createRenames } from "../inventory/renames.ts";
import type { Inventory } from "../inventory.ts";
import type { Finding } from "./finding.ts";
import { createFindingLog } from "./finding-log.ts";
import { type GivenIds, givenIds } from "./inverter-ids.ts";
import type { InverterSetup } from "./inverters.ts";
import { detectSetup, findingsOf, NOTHING_SEEN, type Setup } from "./setup.ts";

const MAX_REMEMBERED_IDS = 64;

interface DetectorSetup {
  options: Options;
  documents: Documents;
  alerts: Alerts;
  log: Log;
}

/** A sensor that gives a battery's size may be unavailable just when we look. The battery has not changed. */
function withKnownRatings(fresh: InverterSetup, earlier: readonly InverterSetup[]): InverterSetup {
  const before = earlier.find(({ marks }) => marks.some((mark) => fresh.marks.includes(mark))) ?? fresh;
  const kept = (now: Finding<number>, then: Finding<number>) => (now.value === null ? then : now);
  return {
    ...fresh,
    capacityWh: kept(fresh.capacityWh, before.capacityWh),
    maxChargeW: kept(fresh.maxChargeW, before.maxChargeW),
    maxDischargeW: kept(fresh.maxDischargeW, before.maxDischargeW),
  };
}

/** Detection, with what it remembers from one look and one start to the next. It says what it finds. */
export function createDetector({ options, documents, alerts, log }: DetectorSetup) {
  const renames = createRenames({ documents, log }, options);
  const idsDocument = openMemory("inverter-ids", givenIds, { documents, log });
  const logFindings = createFindingLog(log);
  let given: GivenIds | null = null;
  let setup: Setup | null = null;
  let renamedIds: string[] = [];

  function remember({ inverters }: Setup): void {
    const current = inverters
      .filter(({ marks }) => marks.length > 0)
      .map(({ id, marks }) => ({ id, marks: [...marks] }));
    const absent = (given ?? []).filter((earlier) => !current.some(({ id }) => id === earlier.id));
    given = [...current, ...absent].slice(0, MAX_REMEMBERED_IDS);
    idsDocument.write(given);
    renames.save();
  }

  function announce(found: Setup, renamed: Inventory["renamed"]): void {
    logFindings(
      findingsOf(found)
        .filter(({ origin }) => origin === "detected" || origin === "default")
        .map(({ option, value, source }) => ({ option, found: `${value} (${source})` })),
    );
    for (const oldId of renamedIds) if (!renamed.has(oldId)) alerts.clear(`renamed_${oldId}`);
    renamedIds = [...renamed.keys()];
    for (const [oldId, newId] of renamed) {
      alerts.raise(`renamed_${oldId}`, "An entity was renamed", {
        cause: `${oldId} is now called ${newId}, and is read under that name.`,
        cure: "Put the new name where the add-on's options or the Energy dashboard still have the old one.",
      });
    }
  }

  /** Until the first look, what the options alone say. */
  function current(): Setup {
    given ??= idsDocument.read() ?? [];
    setup ??= detectSetup(options, NOTHING_SEEN, given);
    return setup;
  }

  return {
    current,
    /** Returns the inventory with renamed entities followed. */
    examine(taken: Inventory): Inventory {
      const earlier = current().inverters;
      const inventory = renames.follow(taken);
      const found = detectSetup(options, inventory, given ?? []);
      setup = { ...found, inverters: found.inverters.map((inverter) => withKnownRatings(inverter, earlier)) };
      remember(setup);
      announce(setup, inventory.renamed);
      return inventory;
    },
  };
}
