import { type Context, Hono } from "hono";
import * as z from "zod";
import { isEntityId } from "../../homeassistant/connection/subscriptions.ts";
import { automationConfig, deleteAutomation, saveAutomation } from "./automations.ts";
import type { Hub } from "./hub.ts";
import { fullState } from "./states.ts";

const MAX_STATE_LENGTH = 255;

const postedState = z.object({
  state: z.union([z.string(), z.number()]).transform(String).pipe(z.string().max(MAX_STATE_LENGTH)),
  attributes: z.record(z.string(), z.unknown()).default({}),
});

async function bodyOf<Body>(context: Context, schema: z.ZodType<Body>): Promise<Body | undefined> {
  return schema.safeParse(await context.req.json().catch(() => null)).data;
}

function stateRoutes({ states }: Hub): Hono {
  const missing = (context: Context) => context.json({ message: "Entity not found." }, 404);
  const show = (context: Context, entityId: string, status: 200 | 201) => {
    const state = states.all.get(entityId);
    return state ? context.json(fullState(state), status) : missing(context);
  };
  return new Hono()
    .get("/:id", (context) => show(context, context.req.param("id"), 200))
    .post("/:id", async (context) => {
      const entityId = context.req.param("id");
      const posted = await bodyOf(context, postedState);
      if (!isEntityId(entityId)) return context.json({ message: "Invalid entity ID specified." }, 400);
      if (!posted) return context.json({ message: "Invalid state specified." }, 400);
      const status = states.all.has(entityId) ? 200 : 201;
      states.set(entityId, posted.state, posted.attributes);
      return show(context, entityId, status);
    })
    .delete("/:id", (context) => {
      if (!states.all.has(context.req.param("id"))) return missing(context);
      states.remove(context.req.param("id"));
      return context.json({ message: "Entity removed." });
    });
}

function automationRoutes(hub: Hub): Hono {
  const missing = { message: "Resource not found" };
  return new Hono()
    .get("/:id", (context) => {
      const config = hub.automations.get(context.req.param("id"));
      return config ? context.json(config) : context.json(missing, 404);
    })
    .post("/:id", async (context) => {
      const config = await bodyOf(context, automationConfig);
      if (!config) return context.json({ message: "Message malformed: required key not provided" }, 400);
      saveAutomation(hub, context.req.param("id"), config);
      return context.json({ result: "ok" });
    })
    .delete("/:id", (context) =>
      deleteAutomation(hub, context.req.param("id")) ? context.json({ result: "ok" }) : context.json(missing, 400),
    );
}

/** The part of Core's REST API that has no websocket command. */
export function restApi(hub: Hub): Hono {
  return new Hono()
    .use(async (context, next) =>
      context.req.header("authorization") === `Bearer ${hub.token}` ? next() : context.text("401: Unauthorized", 401),
    )
    .route("/api/states", stateRoutes(hub))
    .route("/api/config/automation/config", automationRoutes(hub));
}
