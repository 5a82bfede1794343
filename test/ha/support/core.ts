import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { connectClient, type HassClient, restCall } from "../../support/hass-client.ts";
import { type CoreSetup, makeCoreFolder } from "./core-folder.ts";
import { freePort, runProcess } from "./process.ts";

const INSTALLER = fileURLToPath(new URL("../../../scripts/install-home-assistant.sh", import.meta.url));
const LAUNCHER = fileURLToPath(new URL("launch.py", import.meta.url));

const FAILED_START = /Setup failed for '(http|api|auth|onboarding)'|Activating recovery mode/;

export interface StatisticSeries {
  id: string;
  unit: string;
  /** "energy", "power", "unitless" (for %), or null. */
  unitClass: string | null;
  /** `start` is a whole hour. A meter has `sum`; anything else has `mean`. */
  rows: readonly { start: number; sum?: number; mean?: number }[];
}

async function expectOk(response: Response) {
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}: ${await response.text()}`);
  return response.json();
}

/** Only the step that makes the owner. The later ones set up weather, radio and analytics, which dial out. */
async function onboard(url: string): Promise<string> {
  const client = { client_id: `${url}/` };
  const owner = { ...client, name: "Owner", username: "owner", password: randomUUID(), language: "en" };
  const post = (path: string, body: BodyInit) => fetch(url + path, { method: "POST", body }).then(expectOk);
  const { auth_code: code } = await post("/api/onboarding/users", JSON.stringify(owner));
  const granted = await post("/auth/token", new URLSearchParams({ ...client, grant_type: "authorization_code", code }));
  const session = await connectClient({ url, token: granted.access_token });
  const token = await session.send({ type: "auth/long_lived_access_token", client_name: "Tests", lifespan: 30 });
  await session.close();
  return token;
}

async function runningClient(url: string, token: string): Promise<HassClient> {
  const client = await connectClient({ url, token });
  const { state, recovery_mode: recovering } = await client.send({ type: "get_config" });
  if (state === "RUNNING" && !recovering) return client;
  await client.close();
  throw new Error(`Core is ${recovering ? "in recovery mode" : state}.`);
}

export function importMessage({ id, unit, unitClass, rows }: StatisticSeries) {
  const isMeter = rows[0]?.sum !== undefined;
  return {
    type: "recorder/import_statistics",
    metadata: {
      statistic_id: id,
      source: id.includes(":") ? id.split(":")[0] : "recorder",
      name: null,
      has_sum: isMeter,
      mean_type: isMeter ? 0 : 1,
      unit_class: unitClass,
      unit_of_measurement: unit,
    },
    stats: rows.map(({ start, sum, mean }) => ({
      start: new Date(start).toISOString(),
      ...(isMeter ? { sum, state: sum } : { mean, min: mean, max: mean }),
    })),
  };
}

/** A real Home Assistant Core on loopback, onboarded, in a folder that `stop` removes. It is installed if need be. */
export async function startCore(setup: CoreSetup = {}) {
  const python = (await promisify(execFile)(INSTALLER)).stdout.trim();
  const port = setup.port ?? (await freePort());
  const url = `http://127.0.0.1:${port}`;
  const folder = await makeCoreFolder(setup, port);
  const launch = () => runProcess(python, [LAUNCHER, "--config", folder, "--skip-pip", "--log-no-color"]);
  let core = launch();
  let earlierOutput = "";
  let token: string;
  let client: HassClient;
  const log = () => earlierOutput + core.output();

  async function discard() {
    await core.stop("SIGKILL");
    await rm(folder, { recursive: true, force: true });
  }

  try {
    await core.until(() => fetch(`${url}/api/onboarding`).then(expectOk), FAILED_START);
    token = await onboard(url);
    client = await core.until(() => runningClient(url, token));
  } catch (cause) {
    await discard();
    throw new Error(`Home Assistant did not start:\n${log().slice(-6000)}`, { cause });
  }

  const rest = (method: string, path: string, body?: unknown) => restCall({ url, token }, method, path, body);

  async function goDown(signal?: NodeJS.Signals) {
    await client.close();
    await core.stop(signal);
  }

  async function comeBack() {
    earlierOutput = log();
    core = launch();
    client = await core.until(() => runningClient(url, token));
  }

  /** Resolves once the recorder has written them. */
  async function importStatistics(series: StatisticSeries) {
    await client.send(importMessage(series));
    const last = { start_time: new Date(series.rows.at(-1)?.start ?? 0).toISOString(), period: "hour" };
    await core.until(async () => {
      const found = await client.send({
        type: "recorder/statistics_during_period",
        statistic_ids: [series.id],
        ...last,
      });
      if (!found[series.id]) throw new Error(`The recorder has no rows of ${series.id}.`);
    });
  }

  return {
    url,
    token,
    folder,
    python,
    log,
    rest,
    goDown,
    comeBack,
    importStatistics,
    restart: () => goDown().then(comeBack),
    send: (message: Parameters<HassClient["send"]>[0]) => client.send(message),
    subscribe: (message: Parameters<HassClient["send"]>[0]) => client.subscribe(message),
    callAction: (...call: Parameters<HassClient["callAction"]>) => client.callAction(...call),
    saveEnergyPreferences: (preferences: object) => client.send({ type: "energy/save_prefs", ...preferences }),
    /** A restart forgets it. */
    async setState(entityId: string, state: string | number, attributes: object = {}) {
      const { status, body } = await rest("POST", `/api/states/${entityId}`, { state, attributes });
      if (status >= 300) throw new Error(`Core refused ${entityId}: ${JSON.stringify(body)}`);
    },
    /** `null` if there is no such entity. */
    async state(entityId: string) {
      const { status, body } = await rest("GET", `/api/states/${entityId}`);
      return status === 200 ? body : null;
    },
    /** Fails if Core has tried to reach anything but loopback. */
    async stop() {
      await client.close();
      await discard();
      const attempts = log().match(/^LEFT LOOPBACK.*/gm);
      if (attempts) throw new Error(`Home Assistant was kept from leaving loopback:\n${attempts.join("\n")}`);
    },
  };
}

export type Core = Awaited<ReturnType<typeof startCore>>;
