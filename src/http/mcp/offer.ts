/** Each is a read tool under another name, so it obeys the same scope and is audited alike. */
export const TOOL_RESOURCES = [
  { name: "config", tool: "get_config", description: "The thresholds that decisions are read against." },
  { name: "health", tool: "get_health", description: "Each source, its age and its fault, with the cure." },
  { name: "plan", tool: "get_plan", description: "The coming periods: mode, level, cost and reason." },
  { name: "changes", tool: "list_changes", description: "The latest writes, with before and after." },
].map((resource) => ({ ...resource, uri: `batcontrol://${resource.name}`, mimeType: "application/json" }));

export const GUIDE_RESOURCE = {
  name: "guide",
  uri: "batcontrol://guide",
  description: "The modes, the reason codes and the dashboard's pages.",
  mimeType: "text/markdown",
};

export const PROMPTS = [
  {
    name: "explain_plan",
    title: "Explain today's plan",
    description: "What the battery is to do today, and why.",
    text:
      "Explain my home battery's plan for today. Call batcontrol_get_plan and batcontrol_get_status, and " +
      "batcontrol_get_price_status if prices need context. Go through the periods in order, in local clock time, each " +
      "with its mode and its reason in plain words. Say whether the plan is applied or only advice, and which prices are " +
      "estimates. Use only figures from the results, and change nothing.",
  },
  {
    name: "diagnose_battery",
    title: "Diagnose the battery",
    description: "Why the battery is not doing what was expected.",
    text:
      "Find out whether anything is wrong with my home battery. Call batcontrol_get_health, batcontrol_get_status and " +
      "batcontrol_get_decision; then batcontrol_list_decisions to see whether it is flapping, and batcontrol_list_changes " +
      "for overrides or settings. Keep what the battery is measured to do apart from what is only advised. For each fault " +
      "give the cause and the cure that the results name. If nothing is wrong, say so and give the reason for the present " +
      "mode. Change nothing.",
  },
];

const INSTRUCTIONS =
  "Batcontrol Edge plans a home battery against prices, sun and consumption. For any question of why, call " +
  "batcontrol_get_decision. Each result has a summary that can be spoken as it is. Null is unknown, never zero. " +
  "If available is false, pass on the reason and do not guess. With control off a mode is advice, not what the battery does. " +
  "Before a write, call it with dry_run and tell the owner the cost; send an idempotency_key with the write itself.";

const SIMULATED = "This home is SIMULATED: no figure is real, and no real battery is steered. Say so in your answers.";

export function introduction(simulated: boolean) {
  return {
    // Home Assistant puts this name before each tool's, so it is short.
    name: simulated ? "batcontrol-simulated" : "batcontrol",
    title: simulated ? "Batcontrol Edge (simulated home)" : "Batcontrol Edge",
    instructions: simulated ? `${SIMULATED} ${INSTRUCTIONS}` : INSTRUCTIONS,
  };
}
