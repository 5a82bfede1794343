import { createHash } from "node:crypto";

/** An owner's text as part of an entity id. Two texts that differ only in spelling get different slugs. */
export function slugOf(text: string): string {
  const letters =
    text
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("_") ?? "";
  if (letters === text && letters.length <= 40) return letters;
  const hash = createHash("sha256").update(text).digest("hex").slice(0, 6);
  return `${letters}_${hash}`.slice(-40).replace(/^_/, "");
}
