import { expect, it } from "vitest";
import { brokerFinder, parseBrokerUrl } from "../../../src/homeassistant/mqtt/address.ts";

it.each([
  ["mqtt://nas.example:1884", "mqtt://nas.example:1884", null, null],
  [" nas.example\n", "mqtt://nas.example:1883", null, null],
  ["nas.example:1884/", "mqtt://nas.example:1884", null, null],
  ["MQTTS://owner:word@nas.example", "mqtts://nas.example:8883", "owner", "word"],
  ["mqtt://owner:p@ss:wörd%2F@[::1]", "mqtt://[::1]:1883", "owner", "p@ss:wörd/"],
])("reads the address %j", (typed, url, username, password) => {
  expect(parseBrokerUrl(typed)).toMatchObject({ url, username, password });
});

it.each([
  "http://owner:canary@nas.example",
  "mqtt://owner:canary%@nas.example",
  "mqtt://owner:12/canary@nas.example",
  "mqtt://owner:12#canary@nas.example",
  "mqtt://owner:canary@",
])("refuses the address %j, without repeating it", (typed) => {
  expect(() => parseBrokerUrl(typed)).toThrow(/^(?!.*canary).*cannot be read\. Write it as/);
});

it("prefers the owner's address to the Supervisor's, and has nowhere to look without either", async () => {
  const supervisor = { broker: async () => ({ url: "mqtt://addon.example:1883" }) };
  expect((await brokerFinder("nas.example", supervisor)()).url).toBe("mqtt://nas.example:1883");
  expect((await brokerFinder("", supervisor)()).url).toBe("mqtt://addon.example:1883");
  expect(brokerFinder(undefined, null)).toBeNull();
});
