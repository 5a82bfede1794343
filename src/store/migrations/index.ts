import { documents } from "./001-documents.ts";
import { decisions } from "./002-decisions.ts";
import { slots } from "./003-slots.ts";
import { access } from "./004-access.ts";

/** A database's `user_version` is the number of these that it has had. A released one never changes. */
export const MIGRATIONS: readonly string[] = [documents, decisions, slots, access];
