import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { OPTIONS_OUTLINE, parseOptions, readOptionsFile } from "../../src/options/load.ts";
import { leavesOf } from "../../src/options/outline.ts";
import { OwnerError } from "../../src/runtime/owner-error.ts";
import { notFiniteIn } from "../support/fuzzing.ts";
import { scratchFolder } from "../support/scratch-folder.ts";

const SECRET = "Xq7vZ-kW9pLm2-Rt5";

/** Options with every number finite, or one line for the owner that holds no secret. Returns which. */
function judge(read: () => unknown) {
  try {
    expect(notFiniteIn(read())).toEqual([]);
    return "read";
  } catch (error) {
    if (!(error instanceof OwnerError)) throw error;
    expect(error.message).toMatch(/^[A-Z].{20,900}[.?]$/s);
    expect(error.message).not.toMatch(/\n|undefined|NaN\b.*NaN|Xq7vZ|kW9pLm2/);
    return "refused";
  }
}

test("any value at any option is read or refused clearly", () => {
  const pieces = fc.constantFrom(..."0 1 000 9 . , - : e % € kWh W ct pm".split(" "), " ");
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.double(), fc.string({ unit: pieces, maxLength: 6 }));
  const paths = fc.constantFrom(...leavesOf(OPTIONS_OUTLINE).map(({ path }) => path));
  const outcomes = new Set();
  fc.assert(
    fc.property(paths, value, (path, typed) => {
      outcomes.add(judge(() => parseOptions(path.reduceRight<unknown>((inner, key) => ({ [key]: inner }), typed))));
    }),
    { seed: 8, numRuns: 3000 },
  );
  expect(outcomes).toEqual(new Set(["read", "refused"]));
});

test("a file with slips of the hand is read or refused clearly, and its token is never quoted", () => {
  const path = join(scratchFolder(), "options.yaml");
  const sound = `inverters:\n  - id: a\n    capacity_wh: 9000\napi:\n  auth_token: ${SECRET}\nlog_level: info\n`;
  const slip = fc.record({
    at: fc.nat(sound.length),
    cut: fc.nat(3),
    typed: fc.constantFrom("", ..." \n\t:-\"'[]{},#&*!|>?%@\\\0", "<<: ", ": ", "\n  "),
  });
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.array(slip, { minLength: 1, maxLength: 3 }), (slips) => {
      const text = slips.reduce((own, { at, cut, typed }) => own.slice(0, at) + typed + own.slice(at + cut), sound);
      writeFileSync(path, text);
      outcomes.add(judge(() => parseOptions(readOptionsFile(path))));
    }),
    { seed: 8, numRuns: 2000 },
  );
  expect(outcomes).toEqual(new Set(["read", "refused"]));
});
