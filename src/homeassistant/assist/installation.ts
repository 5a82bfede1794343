import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { Inventory } from "../inventory.ts";
import { type Link, unlessRefused } from "../link.ts";
import { storedAutomation } from "../stored-automation.ts";
import { AUTOMATION_ID, assistAutomation } from "./automation.ts";

/** `outdated`: edited, or from another release. `inactive`: stored, but switched off or not loaded. */
export const INSTALLATION_STATES = ["absent", "installed", "outdated", "inactive"] as const;

export type InstallationState = (typeof INSTALLATION_STATES)[number];

const entityState = z.object({ state: z.string() });

export type Installation = ReturnType<typeof createInstallation>;

/** The automation that holds the sentences. Its methods reject with a `LinkError`. */
export function createInstallation(link: Link) {
  const automation = storedAutomation(link, AUTOMATION_ID);
  let entityId = `automation.${AUTOMATION_ID}`;

  async function entityStateNow(): Promise<string | undefined> {
    return entityState.safeParse(await unlessRefused(link.rest("GET", `/api/states/${entityId}`))).data?.state;
  }

  return {
    /** Finds its entity, which the owner may have renamed. */
    configure({ registry }: Inventory): void {
      const entry = registry.find(({ platform, uniqueId }) => platform === "automation" && uniqueId === AUTOMATION_ID);
      entityId = entry?.entityId ?? `automation.${AUTOMATION_ID}`;
    },
    async state(): Promise<InstallationState> {
      const stored = await automation.read();
      if (stored === null) return "absent";
      if (!isDeepStrictEqual(stored, assistAutomation())) return "outdated";
      return (await entityStateNow()) === "on" ? "installed" : "inactive";
    },
    async install(): Promise<void> {
      await automation.write(assistAutomation());
      // Core answers before it has loaded the automation. This waits for that, and touches no other.
      await link.callAction({ action: "automation.reload", data: { id: AUTOMATION_ID } });
      if ((await entityStateNow()) !== "off") return;
      await link.callAction({ action: "automation.turn_on", data: { entity_id: entityId } });
    },
    async remove(): Promise<void> {
      if ((await automation.read()) !== null) await automation.remove();
    },
  };
}
