import { expect, it } from "vitest";
import { type Bench, PATIENT } from "./subject.ts";

export const AUTOMATION = {
  alias: "Contract guard",
  triggers: [{ trigger: "event", event_type: "never_fired" }],
  actions: [{ delay: 1 }],
};

export const automationPath = (id: string) => `/api/config/automation/config/${id}`;

export function guardContract(bench: Bench) {
  const stateOf = async (entityId: string) => (await bench.rest("GET", `/api/states/${entityId}`)).body;

  it("stores an automation, gives it an entity, and deletes both", async () => {
    const path = automationPath("guard_id");
    const entity = () => stateOf("automation.contract_guard");
    expect((await bench.rest("GET", path)).status).toBe(404);
    expect(await bench.rest("POST", path, AUTOMATION)).toEqual({ status: 200, body: { result: "ok" } });
    expect((await bench.rest("GET", path)).body).toEqual({ id: "guard_id", ...AUTOMATION });
    await expect.poll(entity, PATIENT).toMatchObject({ state: "on", attributes: { id: "guard_id" } });
    expect(await bench.client.send({ type: "config/entity_registry/list" })).toContainEqual(
      expect.objectContaining({
        entity_id: "automation.contract_guard",
        platform: "automation",
        unique_id: "guard_id",
      }),
    );

    await bench.client.callAction("automation.turn_off", { entity_id: "automation.contract_guard" });
    expect(await entity()).toMatchObject({ state: "off" });

    expect((await bench.rest("DELETE", path)).status).toBe(200);
    await expect.poll(entity, PATIENT).toEqual({ message: "Entity not found." });
    expect((await bench.rest("DELETE", path)).status).toBe(400);
  });

  it("refuses an automation without triggers", async () => {
    const refused = await bench.rest("POST", automationPath("broken"), { ...AUTOMATION, triggers: undefined });
    expect(refused).toMatchObject({ status: 400, body: { message: expect.stringContaining("Message malformed") } });
  });

  it("creates a text helper that starts unknown, and passes over a value that is too long", async () => {
    const note = { entity_id: "input_text.guard_note" };
    expect(await bench.client.send({ type: "input_text/create", name: "Guard note", max: 5 })).toMatchObject({
      id: "guard_note",
    });
    expect(await bench.client.send({ type: "input_text/list" })).toContainEqual(
      expect.objectContaining({ id: "guard_note" }),
    );
    await expect
      .poll(() => stateOf(note.entity_id), PATIENT)
      .toMatchObject({ state: "unknown", attributes: { max: 5 } });
    await bench.client.callAction("input_text.set_value", { ...note, value: "short" });
    await bench.client.callAction("input_text.set_value", { ...note, value: "too long" });
    await bench.client.callAction("homeassistant.save_persistent_states");
    expect(await stateOf(note.entity_id)).toMatchObject({ state: "short" });
  });
}
