import { expect, test } from "vitest";
import { parseOptions } from "../../src/options/load.ts";

test.each(["*", "home.invalid", "https://*.home.invalid"])(
  "%s is refused as an allowed origin, with the form to use",
  (origin) => {
    expect(() => parseOptions({ api: { allowed_origins: [origin] } })).toThrow(
      /allowed_origins.*https:\/\/home\.example/,
    );
  },
);
