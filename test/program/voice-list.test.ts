import { expect, test } from "vitest";
import { startAddonProgram } from "../support/small-program.ts";

test.each([
  ["viewer", []],
  [
    "operator",
    [
      "batcontrol_set_override",
      "batcontrol_clear_override",
      "batcontrol_set_charge_goal",
      "batcontrol_clear_charge_goal",
    ],
  ],
])("as %s, Home Assistant's client is listed eight reads and the writes %j, in 6 KB at most", async (role, writes) => {
  const { program, voicePath } = await startAddonProgram({ mcp: { allow_writes: true }, voice: { role } });
  const { tools } = (await program.http.rpc("tools/list", {}, { path: voicePath })).json.result;
  const names = (reads) => tools.filter((tool) => tool.annotations.readOnlyHint === reads).map(({ name }) => name);
  expect(names(true)).toHaveLength(8);
  expect(names(false)).toEqual(writes);
  const carried = tools.map(({ description, inputSchema }) => description + JSON.stringify(inputSchema)).join("");
  expect(Buffer.byteLength(carried)).toBeLessThanOrEqual(6000);
});
