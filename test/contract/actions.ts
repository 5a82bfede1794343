import { expect, it } from "vitest";
import { ENTITIES, inverterEntities } from "../support/simulated-home.ts";
import { type Bench, PATIENT, refusalOf } from "./subject.ts";

export function actionContract(bench: Bench) {
  const notifications = () => bench.client.send({ type: "persistent_notification/get" });
  const readback = async () => (await bench.rest("GET", `/api/states/${inverterEntities("garage").mode}`)).body.state;
  const variables = (mode: string) => ({ inverter_id: "garage", mode, power_w: 1000, duration_minutes: 15 });

  it("keeps one notification for each id, until it is dismissed", async () => {
    const id = { notification_id: "contract" };
    await bench.client.callAction("persistent_notification.create", { ...id, title: "Title", message: "First" });
    await bench.client.callAction("persistent_notification.create", { ...id, title: "Title", message: "Second" });
    const ours = async () => (await notifications()).filter((one) => one.notification_id === "contract");
    expect(await ours()).toEqual([{ ...id, title: "Title", message: "Second", created_at: expect.any(String) }]);
    await bench.client.callAction("persistent_notification.dismiss", id);
    await bench.client.callAction("persistent_notification.dismiss", id);
    expect(await ours()).toEqual([]);
  });

  it("refuses an unknown action, wrong data, and a response that the action does not give", async () => {
    const { callAction } = bench.client;
    expect(await refusalOf(callAction("no_such.action"))).toBe("not_found");
    expect(await refusalOf(callAction("persistent_notification.create", {}))).toBe("invalid_format");
    expect(await refusalOf(callAction("persistent_notification.create", { message: "m" }, true))).toBe(
      "service_validation_error",
    );
  });

  it("runs a script with variables through script.turn_on", async () => {
    const result = await bench.client.callAction("script.turn_on", {
      entity_id: ENTITIES.script,
      variables: variables("hold"),
    });
    expect(result).toEqual({ context: expect.objectContaining({ id: expect.any(String) }) });
    await expect.poll(readback, PATIENT).toBe("hold");
  });

  it("runs a script by its own name, and can return its response", async () => {
    expect(await bench.client.callAction(ENTITIES.script, variables("grid_charge"), true)).toMatchObject({
      response: {},
    });
    await expect.poll(readback, PATIENT).toBe("grid_charge");
  });

  it("says nothing when script.turn_on names a script that does not exist", async () => {
    const attempt = bench.client.callAction("script.turn_on", {
      entity_id: "script.absent",
      variables: variables("export"),
    });
    expect(await refusalOf(attempt)).toBe("accepted");
    expect(await readback()).not.toBe("export");
  });
}
