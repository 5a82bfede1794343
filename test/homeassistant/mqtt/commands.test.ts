import { expect, it } from "vitest";
import { MINUTE_MS } from "../../../src/core/time.ts";
import { createCommandGate } from "../../../src/homeassistant/mqtt/commands.ts";
import { manualClock } from "../../support/manual-clock.ts";

const COMMAND = { key: "override_mode_garage", value: "hold" };

function rig() {
  const clock = manualClock(0);
  const gate = createCommandGate(clock);
  const message = (stamp) => ({ payload: JSON.stringify({ ticket: gate.ticket(), stamp, ...COMMAND }) });
  return { clock, gate, message };
}

it("admits a command once", () => {
  const { gate, message } = rig();
  expect([gate.admit(message(5)), gate.admit(message(5))]).toEqual([COMMAND, { ignored: "it was sent before" }]);
});

it("admits a command after Home Assistant's clock was set back", () => {
  const { gate, message } = rig();
  expect([gate.admit(message(5000)), gate.admit(message(5))]).toEqual([COMMAND, COMMAND]);
});

it("ignores a retained command", () => {
  const { gate, message } = rig();
  expect(gate.admit({ ...message(5), retained: true })).toEqual({ ignored: "it was retained" });
});

it.each(["", "hold", "null", "[]", '{"key": "override_mode_garage", "value": "hold"}', "[".repeat(10_000)])(
  "ignores a payload that no control sends (%#)",
  (payload) => {
    expect(rig().gate.admit({ payload })).toEqual({ ignored: "it does not come from one of the controls" });
  },
);

it("admits 60 commands a minute", async () => {
  const { clock, gate, message } = rig();
  const outcomes = Array.from({ length: 70 }, (_, stamp) => gate.admit(message(stamp)));
  expect(outcomes.filter(({ key }) => key)).toHaveLength(60);
  await clock.advance(MINUTE_MS);
  expect(gate.admit(message(70))).toEqual(COMMAND);
});

it("does not admit an old command again once its stamp is forgotten", () => {
  const { gate, message } = rig();
  const first = message(0);
  for (let stamp = 0; stamp < 1500; stamp++) gate.admit(message(stamp));
  expect(gate.admit(first)).toEqual({ ignored: "it was made for an earlier connection" });
});
