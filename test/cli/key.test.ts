import { expect, onTestFinished, test, vi } from "vitest";
import { createKey, listKeys, revokeKey } from "../../src/cli/key.ts";
import { OwnerError } from "../../src/runtime/owner-error.ts";
import { systemClock } from "../../src/runtime/system-clock.ts";
import { openStore } from "../../src/store/store.ts";
import { startEndpoint } from "../support/endpoint.ts";
import { memoryLog } from "../support/log.ts";
import { scratchFolder } from "../support/scratch-folder.ts";

async function printedBy(command, { notes = false } = {}) {
  const [stdout, stderr] = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, "write").mockReturnValue(true),
  );
  try {
    await command();
    return (notes ? stderr : stdout).mock.calls.join("");
  } finally {
    stdout.mockRestore();
    stderr.mockRestore();
  }
}

test("a key is printed alone, is listed without its secret, and opens and closes a running server", async () => {
  const dataDir = scratchFolder();
  const store = await openStore({ dataDir, clock: systemClock, log: memoryLog().log });
  onTestFinished(store.stop);
  const endpoint = await startEndpoint({ database: store.database });
  expect((await endpoint.rest("GET", "status")).status).toBe(200);

  const printed = await printedBy(() => createKey(dataDir, " Küche ", "Operator", ["Garage, Attic Süd", "garage"]));
  expect(printed).toMatch(/^bce_[\w-]{43}\n$/);
  const key = printed.trim();
  expect((await endpoint.rest("GET", "status")).status).toBe(401);
  expect((await endpoint.rest("GET", "status", { key })).json.data.inverters).toEqual(["garage"]);
  expect(await printedBy(() => listKeys(dataDir))).toMatch(
    /^NAME +ROLE.*\nKüche +operator +garage,attic_sud +\d{4}-\d\d-\d\d\n$/,
  );

  await printedBy(() => revokeKey(dataDir, "küche"));
  expect((await endpoint.rest("GET", "status", { key })).status).toBe(401);
  expect(await printedBy(() => listKeys(dataDir))).toBe("");
});

test("only the first key says that it ends the open reads", async () => {
  const dataDir = scratchFolder();
  const notesOf = (name) => printedBy(() => createKey(dataDir, name, "viewer", []), { notes: true });
  expect(await notesOf("first")).toContain("need a key, on loopback too");
  expect(await notesOf("second")).not.toContain("need a key");
});

test("a database that refuses the key gets one message with the cure, and no key is printed", async () => {
  const dataDir = scratchFolder();
  const store = await openStore({ dataDir, clock: systemClock, log: memoryLog().log });
  onTestFinished(store.stop);
  store.database.exec("CREATE TRIGGER fail BEFORE INSERT ON service_keys BEGIN SELECT RAISE(ABORT, 'no room'); END");
  const creating = () => expect(createKey(dataDir, "agent", "viewer", [])).rejects.toBeInstanceOf(OwnerError);
  expect(await printedBy(creating)).toBe("");
});

test.each([
  ["a name in use", (dataDir) => createKey(dataDir, "AGENT", "viewer", []), /exists\. Choose another name/],
  ["a name with a dot", (dataDir) => createKey(dataDir, "a.b", "viewer", []), /name must be 1 to 40 letters/],
  ["an unknown role", (dataDir) => createKey(dataDir, "other", "root", []), /viewer, operator, admin/],
  ["an empty inverter", (dataDir) => createKey(dataDir, "other", "viewer", [""]), /--inverter/],
  ["revoking an unknown name", (dataDir) => revokeKey(dataDir, "other"), /no key of that name.*key list/],
])("%s gets one message with the cure, and changes nothing", async (_name, command, message) => {
  const dataDir = scratchFolder();
  await printedBy(() => createKey(dataDir, "agent", "admin", []));
  const before = await printedBy(() => listKeys(dataDir));
  const error = await command(dataDir).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(OwnerError);
  expect(error.message).toMatch(message);
  expect(await printedBy(() => listKeys(dataDir))).toBe(before);
});
