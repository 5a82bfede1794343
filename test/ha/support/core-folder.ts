import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export interface CoreSetup {
  /** Added to configuration.yaml. A top-level key of its own replaces the default one. */
  configuration?: string;
  /** By path in the configuration folder. Anything but a string is written as JSON, which is YAML too. */
  files?: Record<string, unknown>;
  timeZone?: string;
  language?: string;
  currency?: string;
  port?: number;
}

const DEFAULT_SECTIONS = {
  api: "",
  auth: "",
  config: "",
  onboarding: "",
  websocket_api: "",
  recorder: "",
  energy: "",
  input_text: "",
  script: "",
  automation: "!include automations.yaml",
};

/** Core keeps this in storage. Given in YAML, it is a trial that falls back to all interfaces after five minutes. */
function httpStorage(port: number) {
  const stable = {
    server_host: ["127.0.0.1"],
    server_port: port,
    cors_allowed_origins: [],
    ip_ban_enabled: false,
    login_attempts_threshold: -1,
    ssl_profile: "intermediate_v6",
    ssl_peer_certificate_remote: false,
    use_x_frame_options: true,
    created_at: "2026-01-01T00:00:00+00:00",
    error: null,
    error_message: null,
  };
  return { version: 3, minor_version: 2, key: "http", data: { stable, pending: null, yaml_migration_done: true } };
}

function configurationOf({ configuration = "", timeZone, language, currency }: CoreSetup): string {
  const place = {
    name: "Test home",
    latitude: 48,
    longitude: 11,
    elevation: 0,
    unit_system: "metric",
    country: "DE",
    time_zone: timeZone ?? "Europe/Berlin",
    language: language ?? "en",
    currency: currency ?? "EUR",
  };
  const defaults = Object.entries({ homeassistant: JSON.stringify(place), ...DEFAULT_SECTIONS })
    .filter(([key]) => !new RegExp(`^${key}:`, "m").test(configuration))
    .map(([key, value]) => `${key}: ${value}`);
  return [...defaults, configuration].join("\n");
}

export async function makeCoreFolder(setup: CoreSetup, port: number): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "batcontrol-edge-core-"));
  const files = {
    "configuration.yaml": configurationOf(setup),
    "automations.yaml": [],
    ".storage/http": httpStorage(port),
    ...setup.files,
  };
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), typeof content === "string" ? content : JSON.stringify(content));
  }
  return folder;
}
