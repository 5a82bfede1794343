import { expect, test } from "vitest";
import { parseAddress, parseToken } from "../../../src/homeassistant/connection/address.ts";

test.each([
  ["http://ha.example:8123/", "http://ha.example:8123"],
  [" ha.example:8123 ", "http://ha.example:8123"],
  ["HTTPS://HA.example/api/", "https://ha.example"],
  ["wss://ha.example/api/websocket", "https://ha.example"],
  ['"http://ha.example:8123"', "http://ha.example:8123"],
  ["http://ha.example:8123/lovelace/0?edit=1", "http://ha.example:8123"],
  ["http://ha.example:8123/profile/security", "http://ha.example:8123"],
  ["https://user:password@ha.example/house/api", "https://ha.example/house"],
  ["[::1]:8123", "http://[::1]:8123"],
])("the address %s is read as %s", (typed, baseUrl) => {
  expect(parseAddress(typed)).toEqual({ baseUrl, supervised: false });
});

test.each(["", "ftp://ha.example", "http://", "http//ha.example", "my home", "ha.example:port"])(
  "the address '%s' gets a message with an example",
  (typed) => {
    expect(() => parseAddress(typed)).toThrow(/HA_URL is not a web address\. Set it to/);
  },
);

test("a token may come with quotes, a line end or the word Bearer, but not in two pieces", () => {
  expect(["abc.def\n", "'abc.def'", "Bearer abc.def"].map(parseToken)).toEqual(["abc.def", "abc.def", "abc.def"]);
  expect(() => parseToken("abc\ndef")).toThrow(/paste it as one line/);
});
