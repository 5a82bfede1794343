import { type Link, LinkError } from "./link.ts";

/** One automation of ours in automations.yaml. Its methods reject with a `LinkError`. */
export function storedAutomation(link: Link, automationId: string) {
  const path = `/api/config/automation/config/${automationId}`;
  return {
    /** `null` if there is none. */
    async read(): Promise<unknown> {
      try {
        return await link.rest("GET", path);
      } catch (error) {
        if (error instanceof LinkError && error.code === "404") return null;
        throw error;
      }
    },
    write: (config: object) => link.rest("POST", path, config),
    remove: () => link.rest("DELETE", path),
  };
}
