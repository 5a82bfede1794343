import * as z from "zod";
import { inverterIdOf } from "../../options/inverters.ts";

/** An id that was derived once, with what recognises its battery again. */
export const givenIds = z.array(z.object({ id: z.string(), marks: z.array(z.string()) }));

export type GivenIds = z.output<typeof givenIds>;

interface Nameless {
  typedId: string | undefined;
  dashboardName: string | null;
  levelEntity: string | null;
  /** Each stands for this battery alone: its level sensor's id and identity, its meters. */
  marks: readonly string[];
}

const FALLBACK_ID = "battery";

function derivedId({ dashboardName, levelEntity }: Nameless): string {
  const stem = levelEntity?.replace(/^\w+\./, "").replace(/(_battery)?(_(soc|level|state_of_[a-z]+))?$/, "");
  return inverterIdOf(dashboardName ?? "") || inverterIdOf(stem ?? "") || FALLBACK_ID;
}

/**
 * The option wins; then the id that this battery had before, since keys, overrides and entities refer to it. A home's
 * only battery is `battery`, however it was found.
 */
export function assignIds(inverters: readonly Nameless[], given: GivenIds): string[] {
  const ids = inverters.map(({ typedId }) => (typedId === undefined ? null : inverterIdOf(typedId)));
  inverters.forEach(({ marks }, index) => {
    const before = given.find((earlier) => earlier.marks.some((mark) => marks.includes(mark)));
    if (before && !ids.includes(before.id)) ids[index] ??= before.id;
  });
  return inverters.map((inverter, index) => {
    const base = inverters.length === 1 ? FALLBACK_ID : derivedId(inverter);
    for (let count = 1; ; count += 1) {
      const id = ids[index] ?? (count === 1 ? base : `${base}_${count}`);
      if (ids[index] === null && ids.includes(id)) continue;
      ids[index] = id;
      return id;
    }
  });
}

/** The set-up page writes a derived id into the options, which must not cost the battery its name. */
export function inverterNameOf(id: string, { typedId, dashboardName }: Nameless): string {
  const isDerived = typedId === FALLBACK_ID || typedId === inverterIdOf(dashboardName ?? "");
  return (isDerived ? dashboardName : null) ?? typedId ?? dashboardName ?? id.replaceAll("_", " ");
}
