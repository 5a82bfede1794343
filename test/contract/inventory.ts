import { expect, it } from "vitest";
import { FORECAST_ENTRY_ID } from "../../src/demo/house/names.ts";
import { ENTITIES } from "../support/simulated-home.ts";
import { type Bench, PATIENT } from "./subject.ts";

export function inventoryContract(bench: Bench) {
  async function forecastEntryId(): Promise<string> {
    const { energy_sources: sources } = await bench.client.send({ type: "energy/get_prefs" });
    return sources.find(({ type }) => type === "solar").config_entry_solar_forecast[0];
  }

  it("gives the Energy dashboard as the simulated home keeps it", async () => {
    const kept = JSON.stringify(bench.home.hub.energy.preferences).replace(FORECAST_ENTRY_ID, await forecastEntryId());
    expect(await bench.client.send({ type: "energy/get_prefs" })).toEqual(JSON.parse(kept));
  });

  it("gives the solar forecast under the id of its config entry", async () => {
    const entryId = await forecastEntryId();
    const [forecast] = Object.values(bench.home.hub.energy.solarForecasts());
    expect(await bench.client.send({ type: "energy/solar_forecast" })).toEqual({ [entryId]: forecast });
    expect(await bench.client.send({ type: "config_entries/get" })).toContainEqual(
      expect.objectContaining({
        entry_id: entryId,
        domain: expect.any(String),
        title: "Simulated solar forecast",
        state: "loaded",
        disabled_by: null,
      }),
    );
  });

  it("lists registered entities with their platform and unique id", async () => {
    expect(await bench.client.send({ type: "config/entity_registry/list" })).toContainEqual(
      expect.objectContaining({
        entity_id: ENTITIES.script,
        platform: "script",
        unique_id: "simulated_inverter",
        translation_key: null,
        device_id: null,
        config_entry_id: null,
        disabled_by: null,
      }),
    );
  });

  it("announces a new entity, and a renamed one with its old id", async () => {
    const { events } = await bench.client.subscribe({
      type: "subscribe_events",
      event_type: "entity_registry_updated",
    });
    await bench.client.send({ type: "input_text/create", name: "Old name" });
    await bench.renameEntity("input_text.old_name", "input_text.new_name");
    const heard = () => events.map(({ data }) => data);
    await expect.poll(heard, PATIENT).toContainEqual({
      action: "update",
      entity_id: "input_text.new_name",
      old_entity_id: "input_text.old_name",
      changes: { entity_id: "input_text.old_name" },
    });
    expect(heard()[0]).toEqual({ action: "create", entity_id: "input_text.old_name" });
    expect(await bench.client.send({ type: "config/entity_registry/list" })).toContainEqual(
      expect.objectContaining({ entity_id: "input_text.new_name", unique_id: "old_name" }),
    );
  });

  it("lists actions by domain, with their fields", async () => {
    const actions = await bench.client.send({ type: "get_services" });
    expect(Object.keys(actions.persistent_notification.create.fields)).toEqual(["message", "title", "notification_id"]);
    expect(Object.keys(actions.script.simulated_inverter.fields)).toEqual([
      "inverter_id",
      "mode",
      "power_w",
      "duration_minutes",
    ]);
  });
}
