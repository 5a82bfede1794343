import * as z from "zod";
import { faultText } from "../../core/fault.ts";
import { accessPhrases } from "../../core/language/phrases/access.ts";
import type { KeyStore, StoredKey } from "../../store/keys.ts";
import { answer, defineRead, defineWrite, type Operation, refuse } from "../operation.ts";
import { FOR_ADMINISTRATORS } from "./policy.ts";
import { newKey, sha256 } from "./secrets.ts";
import { keyRequest, obstacleToKey } from "./service-keys.ts";

export const keyFacts = z.object({
  name: z.string(),
  role: z.string(),
  inverter_ids: z.array(z.string()).nullable(),
  created_at: z.number(),
});

function factsOf({ name, role, inverterIds, createdAtMs }: Omit<StoredKey, "id">): z.output<typeof keyFacts> {
  return { name, role, inverter_ids: inverterIds && [...inverterIds], created_at: createdAtMs };
}

export function keyOperations(keys: KeyStore, inverterIds: () => readonly string[] | null): Operation[] {
  return [
    defineRead({
      ...FOR_ADMINISTRATORS,
      name: "list_keys",
      title: "Service keys",
      description: "The service keys, without their secrets. `inverter_ids` of null is every inverter.",
      path: "keys",
      input: z.strictObject({}),
      output: z.object({ keys: z.array(keyFacts) }),
      run(_input, { say }) {
        const all = keys.all();
        return answer(accessPhrases(say).keys(all.length), { keys: all.map(factsOf) });
      },
    }),
    defineWrite({
      ...FOR_ADMINISTRATORS,
      name: "set_key",
      title: "Create a service key",
      description: "Makes a service key. `key` is shown this once: it is null in a dry run and in a replay.",
      path: "keys/{name}",
      input: keyRequest,
      output: keyFacts.extend({ key: z.string().nullable() }),
      propose({ name, role, inverter_ids }, { say, nowMs }) {
        const obstacle = obstacleToKey(keys, name);
        if (obstacle) return refuse("conflict.state", faultText(obstacle));
        if (inverter_ids?.some((id) => !inverterIds()?.includes(id))) {
          return refuse(
            "not_found",
            "inverter_ids names an inverter that is not known. Choose from the inverters listed.",
          );
        }
        const stored = { name, role, inverterIds: inverter_ids ?? null, createdAtMs: nowMs };
        const key = newKey();
        return {
          kind: "proposal",
          summary: accessPhrases(say).keyCreated(name),
          dryRunSummary: accessPhrases(say).keyWouldBeCreated(name),
          data: { ...factsOf(stored), key: null },
          secret: { key },
          change: { subject: "service_key", inverterId: null, before: null, after: factsOf(stored) },
          commit: () => keys.add(stored, sha256(key)),
          takeEffect() {},
        };
      },
    }),
    defineWrite({
      ...FOR_ADMINISTRATORS,
      name: "clear_key",
      title: "Revoke a service key",
      description: "Revokes a service key, at once and for good.",
      path: "keys/{name}",
      input: keyRequest.pick({ name: true }),
      output: keyFacts,
      propose({ name }, { say }) {
        const stored = keys.named(name);
        if (!stored) return refuse("not_found", "There is no key of that name. Choose from the keys listed.");
        return {
          kind: "proposal",
          summary: accessPhrases(say).keyRevoked(stored.name),
          dryRunSummary: accessPhrases(say).keyWouldBeRevoked(stored.name),
          data: factsOf(stored),
          change: { subject: "service_key", inverterId: null, before: factsOf(stored), after: null },
          commit: () => keys.remove(name),
          takeEffect() {},
        };
      },
    }),
  ];
}
