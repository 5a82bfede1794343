import * as z from "zod";
import { slugOf } from "../slug.ts";
import { type Profile, roleOf } from "./profile.ts";
import type { Found } from "./steps.ts";

/*
 * The guard's memory is a text helper, since that outlives a restart of Core and a posted state does not. While a
 * command stands it holds a JSON list with one item for each step of letting go: `null` to skip the step, otherwise
 * the value as found.
 */

export const NOTE_IDLE = "none";
/** Written by the guard, once it has let go and read that back. */
export const NOTE_RELEASED = "released";

const noteSchema = z.array(z.union([z.string(), z.number(), z.boolean(), z.null()]));

/** Home Assistant derives entity ids from names, so these hold nothing that it would spell differently. */
export function guardNames(inverterId: string) {
  const slug = slugOf(inverterId);
  return {
    automationId: `batcontrol_edge_guard_${slug}`,
    automationName: `Batcontrol Edge guard ${slug}`,
    noteId: `batcontrol_edge_command_${slug}`,
    noteName: `Batcontrol Edge command ${slug}`,
  };
}

export function toNote(profile: Profile, found: Found): string {
  return JSON.stringify(profile.self_consumption.map((step) => found[roleOf(step)] ?? null));
}

export function fromNote(profile: Profile, note: string): Found | null {
  try {
    const items = noteSchema.length(profile.self_consumption.length).parse(JSON.parse(note));
    const entries = profile.self_consumption.map((step, index) => [roleOf(step), items[index] ?? null] as const);
    return Object.fromEntries(entries.flatMap(([role, item]) => (item === null ? [] : [[role, item]])));
  } catch {
    return null;
  }
}
