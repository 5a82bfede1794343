/** The operations that the dashboard calls, each with its path below api/v1/. */
export const ROUTES = {
  get_status: "status",
  get_chart: "chart",
  get_plan: "plan",
  list_inverter_details: "inverters/details",
  list_decisions: "decision/history",
  get_savings: "savings",
  get_replay: "replay",
  get_health: "diagnostics",
  get_version: "version",
  get_config: "config",
  set_pause: "pause",
  clear_pause: "pause",
  set_override: "inverter/{id}/override",
  clear_override: "inverter/{id}/override",
  set_charge_goal: "charge-goal",
  clear_charge_goal: "charge-goal",
  set_setting: "settings/{name}",
  clear_setting: "settings/{name}",
  get_trial: "trial",
  set_trial: "trial",
  clear_trial: "trial",
  get_setup: "setup",
  list_entities: "setup/entities",
  get_options_preview: "setup/preview",
  set_options: "setup",
  get_sentences: "sentences",
  set_sentences: "sentences",
  clear_sentences: "sentences",
  list_keys: "keys",
  set_key: "keys/{name}",
  clear_key: "keys/{name}",
  get_voice_key: "voice-key",
  set_voice_key: "voice-key",
  list_calls: "audit/calls",
  list_changes: "audit",
} as const;

export type OperationName = keyof typeof ROUTES;

export type Arguments = Readonly<Record<string, unknown>>;

export function requestFor(name: OperationName, args: Arguments): { method: string; path: string; body?: string } {
  const path = ROUTES[name].replace(/\{(\w+)\}/, (_match, part: string) =>
    encodeURIComponent(String(args[part === "id" ? "inverter_id" : part])),
  );
  if (/^(set|clear)_/.test(name)) {
    return { method: name.startsWith("set_") ? "PUT" : "DELETE", path, body: JSON.stringify(args) };
  }
  const query = Object.entries(args).map(([key, value]) => [
    key,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  return { method: "GET", path: query.length > 0 ? `${path}?${new URLSearchParams(query)}` : path };
}
