// The only module that imports the MCP SDK.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  type CallToolResult,
  ClientRequestSchema,
  ErrorCode,
  GetPromptRequestSchema,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  type JSONRPCRequest,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  McpError,
  ReadResourceRequestSchema,
  type RequestId,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/sdk/types.js";
import type { Dispatcher } from "../../operations/dispatcher.ts";
import { guide } from "../../operations/guide.ts";
import type { Caller } from "../../operations/operation.ts";
import type { Tool } from "../../operations/tool-list.ts";
import { VERSION } from "../../runtime/package.ts";
import { failure, RESOURCE_NOT_FOUND } from "./json-rpc.ts";
import { GUIDE_RESOURCE, introduction, PROMPTS, TOOL_RESOURCES } from "./offer.ts";

export interface Protocol {
  versions: readonly string[];
  /** The JSON-RPC reply to one message, or `null` for one that wants none. */
  answer(message: unknown, caller: Caller): Promise<object | null>;
}

function serverFor(dispatcher: Dispatcher, toolsFor: (caller: Caller) => Tool[], callerOf: (id: RequestId) => Caller) {
  const { instructions, ...name } = introduction(dispatcher.simulated);
  const capabilities = { tools: {}, resources: {}, prompts: {} };
  const server = new Server({ ...name, version: VERSION }, { capabilities, instructions });

  server.setRequestHandler(ListToolsRequestSchema, (_request, { requestId }) => ({
    tools: toolsFor(callerOf(requestId)),
  }));

  server.setRequestHandler(ListResourcesRequestSchema, () => ({
    resources: [...TOOL_RESOURCES.map(({ tool: _tool, ...resource }) => resource), GUIDE_RESOURCE],
  }));

  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [] }));

  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }, { requestId }) => {
    if (uri === GUIDE_RESOURCE.uri) return { contents: [{ uri, mimeType: GUIDE_RESOURCE.mimeType, text: guide() }] };
    const resource = TOOL_RESOURCES.find((known) => known.uri === uri);
    if (!resource)
      throw new McpError(RESOURCE_NOT_FOUND, "There is no such resource. List the resources to see their URIs.");
    const { json } = await dispatcher.call(callerOf(requestId), resource.tool, {});
    return { contents: [{ uri, mimeType: resource.mimeType, text: json }] };
  });

  server.setRequestHandler(ListPromptsRequestSchema, () => ({
    prompts: PROMPTS.map(({ text: _text, ...prompt }) => prompt),
  }));

  server.setRequestHandler(GetPromptRequestSchema, ({ params }) => {
    const prompt = PROMPTS.find((known) => known.name === params.name);
    if (!prompt)
      throw new McpError(ErrorCode.InvalidParams, "There is no such prompt. List the prompts to see their names.");
    return {
      description: prompt.description,
      messages: [{ role: "user", content: { type: "text", text: prompt.text } }],
    };
  });

  return server;
}

/** The SDK would call these an internal error, and send its validator's whole report. */
function faultyParameter(request: JSONRPCRequest): string | null {
  const schema = ClientRequestSchema.options.find(({ shape }) => shape.method.value === request.method);
  return schema?.safeParse(request).error?.issues[0]?.path.slice(0, 2).join(".") ?? null;
}

/** Straight to the dispatcher: the SDK would turn a malformed call away unaudited, and check each result over again. */
async function callTool(dispatcher: Dispatcher, { id, params }: JSONRPCRequest, caller: Caller) {
  const name = typeof params?.name === "string" ? params.name : "";
  const { kind, envelope, json } = await dispatcher.call(caller, name, params?.arguments ?? {});
  if (!dispatcher.find(name, caller)) return failure(id, ErrorCode.InvalidParams, `Unknown tool. ${envelope.reason}`);
  // Home Assistant hands its model both forms of a result.
  const text = caller.kind === "voice" ? envelope.summary : json;
  const result: CallToolResult = {
    content: [{ type: "text", text }],
    structuredContent: envelope,
    isError: kind === "refusal",
  };
  return { jsonrpc: "2.0", id, result };
}

/**
 * One server answers every caller, since making one costs more than a call. Callers' ids collide, so each request gets
 * an id of ours on its way in. Notifications are dropped: without sessions, they can refer to nothing.
 */
export async function startProtocol(dispatcher: Dispatcher, toolsFor: (caller: Caller) => Tool[]): Promise<Protocol> {
  const open = new Map<RequestId | undefined, { caller: Caller; settle(reply: JSONRPCMessage): void }>();
  let lastId = 0;
  const transport: Transport = {
    async start() {},
    async close() {},
    async send(reply) {
      if ("id" in reply) open.get(reply.id)?.settle(reply);
    },
  };
  const callerOf = (id: RequestId) => {
    const request = open.get(id);
    if (!request) throw new McpError(ErrorCode.InternalError, "The request has ended.");
    return request.caller;
  };
  await serverFor(dispatcher, toolsFor, callerOf).connect(transport);

  return {
    versions: SUPPORTED_PROTOCOL_VERSIONS,
    async answer(given, caller) {
      const message = JSONRPCMessageSchema.safeParse(given).data;
      if (!message) return failure(null, ErrorCode.InvalidRequest, "This is not a JSON-RPC 2.0 message.");
      if (!("method" in message && "id" in message)) return null;
      if (message.method === "tools/call") return callTool(dispatcher, message, caller);
      const faulty = faultyParameter(message);
      if (faulty !== null) return failure(message.id, ErrorCode.InvalidParams, `${faulty} is missing or malformed.`);
      const id = ++lastId;
      const reply = await new Promise<JSONRPCMessage>((settle) => {
        open.set(id, { caller, settle });
        transport.onmessage?.({ ...message, id });
      });
      open.delete(id);
      // The SDK would send an exception's text. Thrown on, it is logged and masked like any other.
      if ("error" in reply && reply.error.code === ErrorCode.InternalError) throw new Error(reply.error.message);
      return { ...reply, id: message.id };
    },
  };
}
