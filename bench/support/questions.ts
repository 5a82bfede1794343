/** Every read tool in turn, as an assistant would call it. */
const QUESTIONS = [
  ["get_status"],
  ["get_battery"],
  ["get_current"],
  ["get_price_status"],
  ["get_price_forecast"],
  ["get_solar_forecast"],
  ["get_consumption_forecast"],
  ["get_net_consumption_forecast"],
  ["get_solar"],
  ["get_peak_shaving"],
  ["list_inverters"],
  ["get_inverter", { inverter_id: "garage" }],
  ["get_decision"],
  ["list_decisions"],
  ["get_config"],
  ["get_version"],
  ["get_plan"],
  ["get_best_window"],
  ["get_what_if", { inverter_id: "garage", mode: "hold", duration_minutes: 60 }],
  ["get_savings", { period: "all" }],
  ["get_health"],
  ["list_activity"],
  ["list_changes"],
];

export const TOKEN = "a-token-for-the-benchmark";
export const API_OPTIONS = { api: { auth_token: TOKEN, rate_limit_per_minute: 100_000 } };

/** The question whose turn it is, over MCP. Rejects if it is refused. */
export async function askInTurn(http, turn: number): Promise<void> {
  const [name, input = {}] = QUESTIONS[turn % QUESTIONS.length];
  const { json, text } = await http.tool(name, input, { key: TOKEN });
  if (!json?.result || json.result.isError) throw new Error(`${name} was answered with ${text}`);
}
