import type { Fault } from "../../core/fault.ts";
import type { Finding } from "../detection/finding.ts";

export function missingEntity(entityId: string, { option, origin, source }: Finding<unknown>): Fault {
  if (origin === "option") {
    return {
      cause: `The option ${option} names ${entityId}, which Home Assistant does not have.`,
      cure: "Look the entity up under Settings > Devices & services > Entities, enable it if it is disabled, and correct the option.",
    };
  }
  return {
    cause: `Home Assistant does not have ${entityId}, which was found through ${source}.`,
    cure: `Bring the entity back, correct it there, or set the option ${option}.`,
  };
}
