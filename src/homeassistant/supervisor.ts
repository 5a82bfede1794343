import * as z from "zod";
import { SECOND_MS } from "../core/time.ts";
import { layOver, OPTIONS_OUTLINE, parseOptions, tidyOptions } from "../options/load.ts";
import { skeletonOf } from "../options/outline.ts";
import { OwnerError } from "../runtime/owner-error.ts";
import { httpRequest } from "./http-request.ts";

const TIMEOUT_MS = 15 * SECOND_MS;

export interface Broker {
  url: string;
  username: string | null;
  password: string | null;
  /** MQTT's protocol level: 3 for 3.1, 4 for 3.1.1. */
  protocolVersion: 3 | 4;
}

/** Every method rejects with an `OwnerError` that holds no secret. */
export interface Supervisor {
  /** `hostname` is our name on Home Assistant's internal network. `options` are as stored now, secrets included. */
  info(): Promise<{ slug: string; hostname: string; options: Record<string, unknown> }>;
  /** Lays `changes` over the stored options (see `layOver`). They take effect at the next start. */
  saveOptions(changes: Record<string, unknown>): Promise<void>;
  /** The Supervisor stops us before it answers, so answer your own caller first. */
  restart(): Promise<void>;
  announce(service: string, config: Record<string, unknown>, signal?: AbortSignal): Promise<void>;
  /** `null` while no add-on provides one. */
  broker(): Promise<Broker | null>;
}

const envelope = z.object({ result: z.string(), message: z.string().optional(), data: z.unknown().optional() });
const selfInfo = z.object({ slug: z.string(), hostname: z.string(), options: z.record(z.string(), z.unknown()) });
const serviceList = z.object({ services: z.array(z.object({ slug: z.string(), available: z.boolean() })) });
const mqttService = z.object({
  host: z.string(),
  port: z.coerce.number(),
  ssl: z.boolean().default(false),
  protocol: z.string().default("3.1.1"),
  username: z.string().optional(),
  password: z.string().optional(),
});

const SEE_ITS_LOG = "Try again, and look at the Supervisor's log under Settings, System, Logs.";

function envelopeIn(text: string): z.output<typeof envelope> | null {
  try {
    return envelope.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

export function createSupervisor({ url, token }: { url: string; token: string }): Supervisor {
  async function ask<Data>(path: string, data: z.ZodType<Data>, body?: unknown, signal?: AbortSignal): Promise<Data> {
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    const request = { method: body === undefined ? "GET" : "POST", url: url.replace(/\/+$/, "") + path, token, body };
    const response = await httpRequest(request, signal ? AbortSignal.any([signal, timeout]) : timeout).catch(() => {
      throw new OwnerError(`The Supervisor did not answer ${path}.`, SEE_ITS_LOG);
    });
    const reply = envelopeIn(response.text);
    if (!response.ok) {
      // After "Got", the Supervisor repeats what it was sent, tokens included.
      const reason =
        reply?.message
          ?.split(/\.? Got /)[0]
          ?.replace(/\.$/, "")
          .slice(0, 300) ?? `HTTP ${response.status}`;
      throw new OwnerError(`The Supervisor refused ${path}: ${reason}.`, SEE_ITS_LOG);
    }
    const parsed = data.safeParse(reply?.data);
    if (reply?.result === "ok" && parsed.success) return parsed.data;
    throw new OwnerError(`The Supervisor's answer to ${path} was not understood.`, SEE_ITS_LOG);
  }

  const info = () => ask("/addons/self/info", selfInfo);

  async function readMergeAndSend(changes: Record<string, unknown>): Promise<void> {
    const options = tidyOptions(layOver((await info()).options, changes));
    parseOptions(options);
    await ask("/addons/self/options", z.unknown(), { options: layOver(skeletonOf(OPTIONS_OUTLINE), options) });
  }

  // One save at a time, or the second would undo the first.
  let saving: Promise<unknown> = Promise.resolve();

  return {
    info,
    saveOptions(changes) {
      const saved = saving.then(() => readMergeAndSend(changes));
      saving = saved.catch(() => {});
      return saved;
    },
    restart: async () => void (await ask("/addons/self/restart", z.unknown(), {})),
    announce: async (service, config, signal) =>
      void (await ask("/discovery", z.unknown(), { service, config }, signal)),
    async broker() {
      const { services } = await ask("/services", serviceList);
      if (!services.some(({ slug, available }) => slug === "mqtt" && available)) return null;
      const { host, port, ssl, protocol, username, password } = await ask("/services/mqtt", mqttService);
      return {
        url: `${ssl ? "mqtts" : "mqtt"}://${host}:${port}`,
        username: username ?? null,
        password: password ?? null,
        protocolVersion: protocol === "3.1" ? 3 : 4,
      };
    },
  };
}
