import { expect, it } from "vitest";
import { startCore } from "./support/core.ts";

const UNWANTED = "analytics bluetooth cloud default_config dhcp hassio marketplace ssdp usb zeroconf".split(" ");

/** Raises the audit event of a connection by hand. No socket is opened. */
const PRETENDER = `
import sys

async def async_setup(hass, config):
    try:
        sys.audit("socket.connect", None, ("nowhere.invalid", 443))
    except PermissionError:
        hass.states.async_set("sensor.pretender", "refused")
    return True
`;

it("runs Core without discovery, analytics or cloud, and fails a test in which it would leave loopback", async () => {
  const core = await startCore({
    configuration: "pretender:",
    files: {
      "custom_components/pretender/__init__.py": PRETENDER,
      "custom_components/pretender/manifest.json": { domain: "pretender", name: "Pretender", version: "1.0.0" },
    },
  });
  const { components } = await core.send({ type: "get_config" });
  const pretender = await core.state("sensor.pretender");
  await expect(core.stop()).rejects.toThrow(/leaving loopback:\nLEFT LOOPBACK: socket.connect 'nowhere.invalid'$/);
  expect(pretender.state).toBe("refused");
  expect(components.filter((name: string) => UNWANTED.includes(name))).toEqual([]);
});
