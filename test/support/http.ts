import { request } from "node:http";

/** A request to a port on loopback. Unlike `fetch`, it can set Host, and dial from another loopback address. */
export function send(port, method, path, { key, headers = {}, body, from = "127.0.0.1" } = {}) {
  const raw = typeof body === "string" || Buffer.isBuffer(body) || body === undefined ? body : JSON.stringify(body);
  const allHeaders = {
    ...(key && { authorization: `Bearer ${key}` }),
    ...(raw !== undefined && { "content-type": "application/json" }),
    ...(raw !== undefined && !headers["transfer-encoding"] && { "content-length": Buffer.byteLength(raw) }),
    ...headers,
  };
  return new Promise((resolve, reject) => {
    const options = { host: "127.0.0.1", port, method, path, headers: allHeaders, localAddress: from };
    request(options, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      const isJson = response.headers["content-type"]?.includes("json") && text !== "";
      resolve({ status: response.statusCode, headers: response.headers, text, json: isJson ? JSON.parse(text) : null });
    })
      .on("error", reject)
      .end(raw);
  });
}

/** REST and MCP, as bare requests. */
export function httpClient(port) {
  const rpc = (method, params, { path = "/mcp", ...how } = {}) =>
    send(port, "POST", path, { ...how, body: { jsonrpc: "2.0", id: 1, method, params } });
  return {
    send: (method, path, how) => send(port, method, path, how),
    rest: (method, path, how) => send(port, method, `/api/v1/${path}`, how),
    rpc,
    tool: (name, args, how) => rpc("tools/call", { name: `batcontrol_${name}`, arguments: args }, how),
    toolNames: async (how) => (await rpc("tools/list", {}, how)).json.result.tools.map(({ name }) => name),
  };
}
