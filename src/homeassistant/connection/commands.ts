import * as z from "zod";
import { MINUTE_MS } from "../../core/time.ts";
import { type ActionCall, type HomeAssistantConfig, LinkError, type Message } from "../link.ts";
import type { Channel } from "./channel.ts";

/** An action may wait for a vendor's cloud, or for a slow Modbus line. */
const ACTION_TIMEOUT_MS = MINUTE_MS;

const configReply = z.object({
  time_zone: z.string(),
  currency: z.string().default("EUR"),
  language: z.string().default("en"),
  version: z.string().default(""),
  components: z.array(z.string()).default([]),
  state: z.string().default("RUNNING"),
});

const actionReply = z.object({ response: z.unknown().optional() });

export async function send<Reply>(channel: Channel, message: Message, reply: z.ZodType<Reply>): Promise<Reply> {
  const parsed = reply.safeParse(await channel.request(message));
  if (parsed.success) return parsed.data;
  const where = parsed.error.issues[0]?.path.join(".") || "its top";
  throw new LinkError("bad_reply", `The reply to ${message.type} has an unexpected shape at ${where}.`);
}

export async function callAction(channel: Channel, { action, data, returnResponse }: ActionCall): Promise<unknown> {
  const [domain, service] = action.split(".");
  const message = { type: "call_service", domain, service, service_data: data ?? {} };
  const result = await channel.request(
    returnResponse ? { ...message, return_response: true } : message,
    ACTION_TIMEOUT_MS,
  );
  return actionReply.safeParse(result).data?.response ?? null;
}

/** `null` until Core has finished starting: before that, half of its entities are missing. */
export async function runningConfig(channel: Channel): Promise<HomeAssistantConfig | null> {
  const { state, time_zone: timeZone, ...config } = await send(channel, { type: "get_config" }, configReply);
  return state === "RUNNING" ? { timeZone, ...config } : null;
}
