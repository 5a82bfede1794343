import type { Hono } from "hono";
import type { Dispatcher } from "../operations/dispatcher.ts";
import { API_ROOT, argumentFor, methodOf, PATH_PARAMETER } from "../operations/twin.ts";
import { readJson } from "./body.ts";
import { type Env, replyResponse } from "./context.ts";
import type { Gate } from "./gate.ts";
import { argumentsOf } from "./request-arguments.ts";

/** Each operation's REST route. */
export function addTwins(app: Hono<Env>, dispatcher: Dispatcher, gate: Gate): void {
  for (const operation of dispatcher.operations) {
    const route = API_ROOT + operation.path.replace(PATH_PARAMETER, (_match, name: string) => `:${argumentFor(name)}`);
    app.on(methodOf(operation), route, async (visit) => {
      const caller = await gate.admitToRest(visit);
      const body = operation.kind === "write" ? await readJson(visit) : undefined;
      const given = argumentsOf(visit, operation, body ?? {}, Object.entries(visit.req.param()));
      return replyResponse(await dispatcher.call(caller, operation.name, given));
    });
  }
}
