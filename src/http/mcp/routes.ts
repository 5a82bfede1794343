import { setImmediate } from "node:timers/promises";
import type { Hono } from "hono";
import { isMapping } from "../../core/plain-data.ts";
import type { Dispatcher } from "../../operations/dispatcher.ts";
import type { Caller } from "../../operations/operation.ts";
import { type Tool, toolLister } from "../../operations/tool-list.ts";
import type { Options } from "../../options/schema.ts";
import { inTurns } from "../../runtime/in-turns.ts";
import type { Log } from "../../runtime/log.ts";
import { readJson } from "../body.ts";
import { type Env, header, jsonResponse, replyResponse, type Visit } from "../context.ts";
import type { Gate } from "../gate.ts";
import { Rejection, wrongMethod } from "../rejection.ts";
import { argumentsOf } from "../request-arguments.ts";
import { failure, INVALID_REQUEST, PARSE_ERROR } from "./json-rpc.ts";
import type { Protocol } from "./protocol.ts";

const MAX_BATCH = 20;

export interface Mcp extends Protocol {
  toolsFor(caller: Caller): Tool[];
}

/** `null` if it cannot start, which stops nothing else. The SDK is loaded here, so it costs nothing with MCP off. */
export async function startMcp(dispatcher: Dispatcher, options: Pick<Options, "voice">, log: Log): Promise<Mcp | null> {
  try {
    const { startProtocol } = await import("./protocol.ts");
    const toolsFor = await inTurns(toolLister(dispatcher, options.voice.all_tools));
    return { ...(await startProtocol(dispatcher, toolsFor)), toolsFor };
  } catch (err) {
    log.error({ err }, "MCP could not be started. The controller, REST and the dashboard go on without it.");
    return null;
  }
}

function protocolError(status: number, code: number, message: string): Response {
  return jsonResponse(JSON.stringify(failure(null, code, message)), status);
}

/** Each message may cost a plan, and together they would hold up the controller. */
async function answerInTurn(messages: readonly unknown[], caller: Caller, mcp: Mcp): Promise<object[]> {
  const replies: object[] = [];
  for (const message of messages) {
    const reply = await mcp.answer(message, caller);
    if (reply) replies.push(reply);
    await setImmediate();
  }
  return replies;
}

async function answerPost(visit: Visit, caller: Caller, mcp: Mcp, gate: Gate): Promise<Response> {
  const body = await readJson(visit);
  const version = header(visit, "mcp-protocol-version");
  if (version !== undefined && !mcp.versions.includes(version) && !(isMapping(body) && body.method === "initialize")) {
    return protocolError(400, INVALID_REQUEST, `Unsupported protocol version. Use one of ${mcp.versions.join(", ")}.`);
  }
  if (!Array.isArray(body)) {
    const reply = await mcp.answer(body, caller);
    if (reply === null) return new Response(null, { status: 202 });
    return jsonResponse(JSON.stringify(reply), "id" in reply && reply.id === null ? 400 : 200);
  }
  // Revision 2025-03-26 has batches.
  if (body.length === 0 || body.length > MAX_BATCH) {
    return protocolError(400, INVALID_REQUEST, `A batch holds 1 to ${MAX_BATCH} messages.`);
  }
  gate.count(caller, body.length - 1);
  const replies = await answerInTurn(body, caller, mcp);
  return replies.length === 0 ? new Response(null, { status: 202 }) : jsonResponse(JSON.stringify(replies));
}

/** A tool's arguments are the body, bare or wrapped as in `tools/call`. */
function unwrapped(body: unknown): unknown {
  const isWrapped = isMapping(body) && "arguments" in body && Object.keys(body).length === 1;
  return (isWrapped ? body.arguments : body) ?? {};
}

export function addMcpRoutes(
  app: Hono<Env>,
  dispatcher: Dispatcher,
  gate: Gate,
  started: () => Promise<Mcp | null>,
): void {
  async function running(): Promise<Mcp> {
    const mcp = await started();
    if (!mcp) throw new Rejection(503, "MCP could not be started. The log says why.");
    return mcp;
  }

  async function endpoint(visit: Visit, caller: Caller): Promise<Response> {
    if (visit.req.method !== "POST") throw wrongMethod(["POST"]);
    try {
      return await answerPost(visit, caller, await running(), gate);
    } catch (error) {
      if (!(error instanceof Rejection && [400, 413].includes(error.status))) throw error;
      return protocolError(error.status, error.status === 400 ? PARSE_ERROR : INVALID_REQUEST, error.message);
    }
  }

  app.all("/mcp", (visit) => endpoint(visit, gate.admitToMcp(visit)));
  app.all("/mcp/:key", (visit) => endpoint(visit, gate.admitVoice(visit, visit.req.param("key"))));

  app.get("/api/v1/mcp/tools", async (visit) => {
    const caller = gate.admitToMcp(visit);
    return jsonResponse(JSON.stringify({ tools: (await running()).toolsFor(caller) }));
  });

  app.post("/api/v1/mcp/tools/:name", async (visit) => {
    const caller = gate.admitToMcp(visit);
    await running();
    const name = visit.req.param("name");
    const operation = dispatcher.find(name, caller);
    const body = unwrapped(await readJson(visit));
    return replyResponse(await dispatcher.call(caller, name, operation ? argumentsOf(visit, operation, body) : body));
  });
}
