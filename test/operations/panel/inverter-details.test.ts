import { expect, onTestFinished, test } from "vitest";
import { addKey, PANEL } from "../../support/endpoint.ts";
import { startProgram } from "../../support/program.ts";

test("a key that is limited to one inverter is not told a fault that names another", async () => {
  const size = { capacity_wh: 5000, max_charge_w: 2500 };
  const inverters = [
    { ...size, id: "garage", soc_entity: "sensor.cellar_gone" },
    { ...size, id: "cellar", soc_entity: "sensor.simulated_cellar_battery_level" },
  ];
  const program = await startProgram({ options: { inverters }, home: { historyDays: 1 } });
  onTestFinished(() => program.stop());
  const detailsFor = async (name, inverterIds) => {
    const key = addKey(program.app.database, name, "viewer", inverterIds);
    return (await program.http.rest("GET", "inverters/details", { key, headers: PANEL })).json.data.inverters;
  };

  expect((await detailsFor("whole", null))[0].fault.cause).toContain("cellar");
  const limited = await detailsFor("limited", ["garage"]);
  expect(limited).toMatchObject([{ id: "garage", fault: { cause: expect.any(String) } }]);
  expect(JSON.stringify(limited)).not.toContain("cellar");
});
