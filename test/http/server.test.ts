import { once } from "node:events";
import { connect } from "node:net";
import { expect, test } from "vitest";
import { OwnerError } from "../../src/runtime/owner-error.ts";
import { startEndpoint, WRITES_ON } from "../support/endpoint.ts";

async function halfRequest({ port }, key) {
  const socket = connect(port, "127.0.0.1").on("error", () => {});
  await once(socket, "connect");
  socket.write(`PUT /api/v1/charge-goal HTTP/1.1\r\nHost: x\r\nX-API-Key: ${key}\r\nContent-Length: 99\r\n\r\n{}`);
  return socket.resume();
}

test("a port in use is one message that names the cure", async () => {
  const { port } = await startEndpoint();
  const error = await startEndpoint({ port }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(OwnerError);
  expect(error.message).toMatch(new RegExp(`Port ${port} .* in use\\. .*--port`));
});

test("a write whose sender goes away half-way is not made", async () => {
  const endpoint = await startEndpoint({ options: WRITES_ON });
  const key = endpoint.addKey("agent", "operator");
  await once((await halfRequest(endpoint, key)).end(), "close");
  expect((await endpoint.rest("GET", "status", { key })).status).toBe(200);
  expect(endpoint.commits()).toBe(0);
  expect(endpoint.lines).toEqual([]);
});

test("stopping frees the port and every timer, though a client hangs on, and writes the audit rows that wait", async () => {
  const endpoint = await startEndpoint({ addon: true });
  const key = endpoint.addKey("agent", "viewer");
  await halfRequest(endpoint, key);
  await endpoint.rest("GET", "status", { key });
  await endpoint.stop();
  expect(endpoint.clock.pendingTimers()).toBe(0);
  expect(endpoint.database.prepare("SELECT tool FROM calls").pluck().all()).toEqual(["batcontrol_get_status"]);
  expect((await startEndpoint({ port: endpoint.port })).port).toBe(endpoint.port);
});
