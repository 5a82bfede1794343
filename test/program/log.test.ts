import { expect, test } from "vitest";
import { MINUTE_MS } from "../../src/core/time.ts";
import { startOwned } from "../support/owned-program.ts";

test("the log names the price source and the solar forecast that were detected, once", async () => {
  const program = await startOwned();
  program.home.hub.fire("entity_registry_updated", { action: "create", entity_id: "sensor.new_plug" });
  await program.advance(MINUTE_MS);
  for (const option of ["tariff.price_entity", "solar.forecast_entities"]) {
    expect(program.logLines.filter((line) => line.includes(`Detected ${option}: `))).toHaveLength(1);
  }
});
