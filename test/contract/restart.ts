import { expect, it } from "vitest";
import { connectClient } from "../support/hass-client.ts";
import { AUTOMATION, automationPath } from "./guard.ts";
import { type Bench, refusalOf } from "./subject.ts";

export function restartContract(bench: Bench) {
  it("closes sockets, forgets posted states and notifications, and keeps automations and helpers", async () => {
    await bench.rest("POST", "/api/states/sensor.fleeting", { state: "1" });
    await bench.client.callAction("persistent_notification.create", { message: "Fleeting" });
    await bench.rest("POST", automationPath("lasting"), AUTOMATION);
    await bench.client.send({ type: "input_text/create", name: "Lasting" });
    await bench.client.callAction("input_text.set_value", { entity_id: "input_text.lasting", value: "kept" });

    await bench.restart();

    await expect(bench.client.send({ type: "ping" })).rejects.toThrow(/closed/);
    bench.client = await connectClient(bench);
    expect((await bench.rest("GET", "/api/states/sensor.fleeting")).status).toBe(404);
    expect(await bench.client.send({ type: "persistent_notification/get" })).toEqual([]);
    expect((await bench.rest("GET", automationPath("lasting"))).status).toBe(200);
    expect((await bench.rest("GET", "/api/states/input_text.lasting")).body.state).toBe("kept");
  });

  it("answers not_found, and an empty solar forecast, where there is no Energy dashboard", async () => {
    await bench.restartWithoutEnergyDashboard();
    bench.client = await connectClient(bench);
    expect(await refusalOf(bench.client.send({ type: "energy/get_prefs" }))).toBe("not_found");
    expect(await bench.client.send({ type: "energy/solar_forecast" })).toEqual({});
  });
}
