import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { messageOf, OwnerError } from "../../runtime/owner-error.ts";
import { packagePath } from "../../runtime/package.ts";
import { type Profile, profileSchema } from "./profile.ts";

const MAX_CHARACTERS = 20_000;

export function parseProfile(text: string, fileName: string): Profile {
  const refuse = (why: string) =>
    new OwnerError(
      `The inverter profile ${fileName} cannot be used: ${why}.`,
      "Reinstall the add-on, or mend the file.",
    );
  if (text.length > MAX_CHARACTERS) throw refuse(`it is longer than ${MAX_CHARACTERS} characters`);
  let data: unknown;
  try {
    data = parse(text, { logLevel: "error" });
  } catch (error) {
    throw refuse(messageOf(error).replace(/:?\n.*/s, ""));
  }
  const result = profileSchema.safeParse(data);
  if (result.success) return result.data;
  const flaws = result.error.issues.map(({ path, message }) =>
    path.length ? `${path.join(".")}: ${message}` : message,
  );
  throw refuse(flaws.slice(0, 3).join("; "));
}

export function loadProfile(id: Profile["id"]): Profile {
  const fileName = `${id}.yaml`;
  return parseProfile(readFileSync(packagePath("addon", "profiles", fileName), "utf8"), fileName);
}
