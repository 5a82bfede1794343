import fc from "fast-check";
import { expect, test } from "vitest";
import { longListIn } from "../../../src/homeassistant/connection/long-list.ts";
import { linkedHome } from "../../support/connected-home.ts";

const frameOf = (result) => Buffer.from(JSON.stringify({ id: 7, type: "result", success: true, result }));

test("the pieces of a long list are its rows, whatever their texts hold", () => {
  const awkward = ['"},{"', "\\", '\\"', "],[", "€ 12,5 😀"];
  const whole = fc.property(fc.array(fc.jsonValue({ maxDepth: 2 }), { maxLength: 4 }), (values) => {
    const rows = Array.from({ length: 1500 }, (_, index) => ({ index, awkward, values, filler: "x".repeat(100) }));
    const pieces = [...longListIn(frameOf(rows)).pieces];
    expect(pieces.length).toBeGreaterThan(1);
    expect(JSON.stringify(pieces.flat()) === JSON.stringify(rows)).toBe(true);
  });
  fc.assert(whole, { seed: 2, numRuns: 15 });
});

test("a short list, and a long result that is no list, are left to the library", () => {
  expect([longListIn(frameOf([1])), longListIn(frameOf({ text: "x".repeat(200_000) }))]).toEqual([null, null]);
});

test("the states of a large house arrive in pieces, and all of them", async () => {
  const { simulated, link, connect } = await linkedHome();
  simulated.addNoise(2000);
  await connect();
  const pieces = [];
  for await (const piece of await link.list({ type: "get_states" })) pieces.push(piece);
  expect(pieces.length).toBeGreaterThan(3);
  expect(pieces.flat()).toHaveLength(simulated.hub.states.all.size);
});
