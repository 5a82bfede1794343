import * as z from "zod";
import type { Clock } from "../core/clock.ts";
import { SECOND_MS } from "../core/time.ts";
import type { Link } from "../homeassistant/link.ts";
import type { Caller } from "../operations/operation.ts";

/** How long someone who has lost their rights in Home Assistant keeps them here. */
const TRUSTED_FOR_MS = 10 * SECOND_MS;
const LONGEST_WAIT_MS = 2 * SECOND_MS;
const ADMINISTRATORS = "system-admin";

const userList = z.array(
  z.object({
    id: z.string(),
    name: z.string().nullish(),
    is_owner: z.boolean(),
    is_active: z.boolean().default(true),
    group_ids: z.array(z.string()),
  }),
);

type User = z.output<typeof userList>[number];

function isAdministrator(user: User): boolean {
  return user.is_owner || (user.is_active && user.group_ids.includes(ADMINISTRATORS));
}

/** Who is behind an ingress request. Whoever Home Assistant does not vouch for just now is a viewer. */
export function createIngressUsers(link: Pick<Link, "send">, clock: Clock): (userId?: string) => Promise<Caller> {
  let known: { users: Promise<User[]>; askedMs: number } | null = null;

  function ask(): Promise<User[]> {
    return new Promise((resolve) => {
      const giveUp = () => {
        known = null;
        resolve([]);
      };
      const cancel = clock.after(LONGEST_WAIT_MS, () => resolve([]));
      link.send({ type: "config/auth/list" }, userList).then(resolve, giveUp).finally(cancel);
    });
  }

  function users(): Promise<User[]> {
    if (!known || clock.elapsedMs() - known.askedMs >= TRUSTED_FOR_MS) {
      known = { users: ask(), askedMs: clock.elapsedMs() };
    }
    return known.users;
  }

  return async (userId) => {
    const user = userId ? (await users()).find(({ id }) => id === userId) : undefined;
    return {
      kind: "user",
      id: `user:${userId?.slice(0, 64) ?? ""}`,
      name: `${user?.name?.slice(0, 64) || "Unknown user"} (dashboard)`,
      role: user && isAdministrator(user) ? "admin" : "viewer",
      origin: "panel",
      inverterIds: null,
    };
  };
}
