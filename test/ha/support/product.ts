import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Address } from "../../support/hass-client.ts";
import { freePort, runProcess } from "./process.ts";

const CLI = fileURLToPath(new URL("../../../dist/cli.js", import.meta.url));

export interface ProductSetup {
  core: Address;
  /** As an owner would type them. `mcp.enabled` is on unless they name `mcp`. */
  options?: object;
  /** For the MCP client, where reads are not open. */
  bearer?: string;
  env?: Record<string, string>;
}

/** The built product, `serve`, as a process of its own, with the SDK's client connected. */
export async function startProduct({ core, options = {}, bearer, env }: ProductSetup) {
  const folder = await mkdtemp(join(tmpdir(), "batcontrol-edge-serve-"));
  const optionsFile = join(folder, "options.json");
  const dataDir = join(folder, "data");
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  let product: ReturnType<typeof runProcess>;
  let client: Client | undefined;

  async function connect(token?: string) {
    const connected = new Client({ name: "tests", version: "1.0.0" });
    const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
    await connected.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers } }));
    // From the list, the client learns each tool's output schema, and checks every result against it.
    await connected.listTools();
    return connected;
  }

  /** With the same data and port. */
  async function start(typed: object = options) {
    await writeFile(optionsFile, JSON.stringify({ mcp: { enabled: true }, ...typed }));
    // As an add-on, it would otherwise listen on every interface.
    const address = ["--host", "127.0.0.1", "--port", String(port)];
    const args = [CLI, "serve", "--options", optionsFile, "--data", dataDir, ...address];
    product = runProcess(process.execPath, args, { HA_URL: core.url, HA_TOKEN: core.token, ...env });
    await product.until(() => fetch(`${url}/api/v1/health`));
  }

  /** Resolves to its exit code or signal. */
  async function kill(signal: NodeJS.Signals = "SIGTERM") {
    await client?.close();
    client = undefined;
    return product.stop(signal);
  }

  async function stop() {
    await kill("SIGKILL");
    await rm(folder, { recursive: true, force: true });
  }

  await start().catch((error) => stop().then(() => Promise.reject(error)));
  return {
    url,
    dataDir,
    start,
    kill,
    stop,
    connect,
    /** Since it was last started. */
    log: () => product.output(),
    /** `ask("get_status")` resolves to the tool's structured result. */
    async ask(tool: string, args: Record<string, unknown> = {}): Promise<ReturnType<typeof JSON.parse>> {
      client ??= await connect(bearer);
      return (await client.callTool({ name: `batcontrol_${tool}`, arguments: args })).structuredContent;
    },
  };
}

export type Product = Awaited<ReturnType<typeof startProduct>>;
