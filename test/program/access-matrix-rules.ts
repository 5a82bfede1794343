// Who may do what, written from the manual's tables. Nothing here may be imported from the code that decides it.

const GARAGE = { inverter_id: "garage" };
const CHANGES = { changes: '{"tariff.vat_percent":"19"}' };
const read = (path, args = {}) => ({ method: "GET", path, args, role: "viewer" });
const write = (method, path, role, args = {}) => ({ method, path, args, role, writes: true });
const panel = (rule, role = rule.role) => ({ ...rule, role, panelOnly: true });

/** `args` are valid. Those that stand in `path` are not sent again over REST. */
export const OPERATIONS = {
  get_status: read("status"),
  get_battery: read("battery"),
  get_current: read("current"),
  get_price_status: read("price/status"),
  get_price_forecast: read("forecast/price", { limit: 1 }),
  get_solar_forecast: read("forecast/production", { limit: 1 }),
  get_consumption_forecast: read("forecast/consumption", { limit: 1 }),
  get_net_consumption_forecast: read("forecast/net_consumption", { limit: 1 }),
  get_solar: read("solar"),
  get_peak_shaving: read("peak-shaving"),
  list_inverters: read("inverters"),
  get_inverter: read("inverter/garage", GARAGE),
  get_decision: read("decision"),
  list_decisions: read("decision/history"),
  get_config: read("config"),
  get_version: read("version"),
  get_plan: read("plan"),
  get_best_window: read("best-window"),
  get_what_if: read("what-if", { ...GARAGE, mode: "hold", duration_minutes: 30 }),
  get_savings: read("savings"),
  get_health: read("diagnostics"),
  list_activity: read("privacy/mcp-activity", { limit: 1 }),
  list_changes: read("audit"),
  set_override: write("PUT", "inverter/garage/override", "operator", { ...GARAGE, mode: "hold", duration_minutes: 30 }),
  clear_override: write("DELETE", "inverter/garage/override", "operator", GARAGE),
  set_charge_goal: write("PUT", "charge-goal", "operator", { soc_percent: 80, by: "18:00" }),
  clear_charge_goal: write("DELETE", "charge-goal", "operator"),
  set_setting: write("PUT", "settings/backup_reserve_percent", "admin", { name: "backup_reserve_percent", value: 20 }),
  clear_setting: write("DELETE", "settings/backup_reserve_percent", "admin", { name: "backup_reserve_percent" }),

  set_pause: panel(write("PUT", "pause", "operator")),
  clear_pause: panel(write("DELETE", "pause", "operator")),
  get_trial: panel(read("trial")),
  set_trial: panel(write("PUT", "trial", "admin", GARAGE)),
  clear_trial: panel(write("DELETE", "trial", "admin")),
  get_replay: panel(read("replay"), "admin"),
  get_chart: panel(read("chart")),
  list_inverter_details: panel(read("inverters/details")),
  get_setup: panel(read("setup"), "admin"),
  list_entities: panel(read("setup/entities"), "admin"),
  get_options_preview: panel(read("setup/preview", CHANGES), "admin"),
  set_options: panel(write("PUT", "setup", "admin", CHANGES)),
  get_sentences: panel(read("sentences"), "admin"),
  set_sentences: panel(write("PUT", "sentences", "admin")),
  clear_sentences: panel(write("DELETE", "sentences", "admin")),
  list_calls: panel(read("audit/calls", { limit: 1 }), "admin"),
  list_keys: panel(read("keys"), "admin"),
  set_key: panel(write("PUT", "keys/new", "admin", { role: "viewer" })),
  clear_key: panel(write("DELETE", "keys/viewer", "admin")),
  get_voice_key: panel(read("voice-key"), "admin"),
  set_voice_key: panel(write("PUT", "voice-key", "admin")),
};

const BOTH = ["mcp", "rest"];

/** `only` is the one inverter of a limited key. `dashboard`: it comes from there. `person`: a user, who needs no gate. */
export const CREDENTIALS = {
  "none, while nothing was ever set": { opens: BOTH, role: "viewer" },
  "none, once something is set": { opens: [] },
  "a wrong key": { opens: [] },
  "a revoked key": { opens: [] },
  "Home Assistant's own token": { opens: [] },
  "api.auth_token alone": { opens: BOTH, role: "viewer" },
  "api.auth_token beside the other": { opens: ["rest"], role: "viewer" },
  "api.mcp_auth_token": { opens: ["mcp"], role: "viewer" },
  "a viewer's key": { opens: BOTH, role: "viewer" },
  "an operator's key": { opens: BOTH, role: "operator" },
  "an admin's key": { opens: BOTH, role: "admin" },
  "an admin's key for the garage": { opens: BOTH, role: "admin", only: "garage" },
  "an admin's key for the cellar": { opens: BOTH, role: "admin", only: "cellar" },
  "an operator's key in the dashboard": { opens: BOTH, role: "operator", dashboard: true },
  "an admin's key in the dashboard": { opens: BOTH, role: "admin", dashboard: true },
  "the voice key, as a viewer": { opens: ["mcp"], role: "viewer" },
  "the voice key, as an operator": { opens: ["mcp"], role: "operator" },
  "a user through ingress": { opens: ["rest"], role: "viewer", dashboard: true, person: true },
  "an administrator through ingress": { opens: ["rest"], role: "admin", dashboard: true, person: true },
};

const RANK = ["viewer", "operator", "admin"];

export function expectedOutcome(credential, gates, operation, surface) {
  if (surface === "mcp" && !gates.enabled) return "no route";
  if (!credential.opens.includes(surface)) return "unauthenticated";
  if (operation.panelOnly && surface === "mcp") return "unknown tool";
  if (operation.panelOnly && !credential.dashboard) return "denied";
  if (RANK.indexOf(credential.role) < RANK.indexOf(operation.role)) return "denied";
  if (operation.writes && !credential.person && !(gates.enabled && gates.allow_writes)) return "denied";
  const inverter = operation.args.inverter_id;
  if (credential.only && operation.writes && !inverter) return "denied";
  if (credential.only && inverter && inverter !== credential.only) return "no such inverter";
  return "let in";
}
