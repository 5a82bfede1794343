import { once } from "node:events";
import { TOPICS } from "../../src/homeassistant/mqtt/topics.ts";
import { TOKEN } from "./questions.ts";

/** Rejects unless the program steers the batteries and has published to the broker. An idle one would be too cheap. */
export async function demandAtWork(http, broker): Promise<void> {
  const { summary, data } = (await http.rest("GET", "status", { key: TOKEN })).json;
  if (!data?.applied || ["pause", "fail_safe"].includes(data.decided_by))
    throw new Error(`The plan is not applied: ${summary}`);
  const client = await broker.connect();
  try {
    const retained = once(client, "message", { signal: AbortSignal.timeout(5000) });
    await client.subscribeAsync(TOPICS.state("mode"));
    await retained;
  } finally {
    await client.endAsync();
  }
}
