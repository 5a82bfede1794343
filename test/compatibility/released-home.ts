import { actionTap } from "../../src/homeassistant/prices/action-tap.ts";
import { packagePath } from "../../src/runtime/package.ts";
import { createDocuments } from "../../src/store/documents.ts";
import { OWNER } from "../support/endpoint.ts";
import { CHEAP_NIGHT, daily, plainWorld } from "../support/plain-world.ts";

// What the script that makes a release's database shares with the test that opens it.

export const RELEASES = packagePath("test", "compatibility", "releases");

export const RELEASED_HOME = {
  options: { mcp: { allow_writes: true } },
  home: { world: plainWorld({ ...CHEAP_NIGHT, solarW: daily(0, [10, 15, 3000]) }), historyDays: 2 },
};

/** The simulated home has its prices in an entity, so the program itself never asks an action for them. */
export function priceActionTap({ app, clock }, log) {
  const request = { action: "nordpool.get_prices_for_date", data: {}, asks: "date", publishedHour: 13, place: [] };
  const setup = { link: app.link, clock, log, documents: createDocuments(app.database) };
  return actionTap(request, "prices.import.attempts", setup);
}

/** As the dashboard's administrator, who may read everything. */
export async function askAsOwner({ app }, name, input) {
  const { envelope } = await app.dispatcher.call(OWNER, name, input);
  if (!envelope.available) throw new Error(`${name}: ${envelope.reason}`);
  return envelope.data;
}
