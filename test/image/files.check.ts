import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { REPOSITORY, run, toolEnvironment, trackedFiles } from "./support/tools.ts";

const [tools, image] = [inject("tools"), inject("image")];
const inRepository = { cwd: REPOSITORY, env: toolEnvironment(tools) };

test("the image's Node is 24, and it holds no package but SQLite and its loader", async () => {
  expect((await run("node", ["--version"], inRepository)).stdout).toMatch(/^v24\./);
  expect(readdirSync(join(image, "app/node_modules")).sort()).toEqual([
    "better-sqlite3",
    "bindings",
    "file-uri-to-path",
  ]);
});

test("s6 finds the service in its bundle, and may run its scripts", () => {
  const services = join(image, "etc/s6-overlay/s6-rc.d");
  expect(readdirSync(join(services, "user/contents.d"))).toEqual(["batcontrol-edge"]);
  expect(readFileSync(join(services, "batcontrol-edge/type"), "utf8")).toBe("longrun\n");
  // Without with-contenv there is no SUPERVISOR_TOKEN.
  expect(readFileSync(join(services, "batcontrol-edge/run"), "utf8")).toMatch(/^#!\/command\/with-contenv /);
  const scripts = [
    join(services, "batcontrol-edge/run"),
    join(services, "batcontrol-edge/finish"),
    join(image, "usr/bin/batcontrol-edge"),
  ];
  expect(scripts.filter((path) => (statSync(path).mode & 0o111) === 0)).toEqual([]);
});

test("shellcheck passes every shell script", async () => {
  const isScript = (path: string) => existsSync(path) && /^#!.*sh\n/.test(readFileSync(path, "latin1"));
  const scripts = (await trackedFiles()).filter((path) => isScript(join(REPOSITORY, path)));
  expect(scripts).toContain("rootfs/etc/s6-overlay/s6-rc.d/batcontrol-edge/run");
  expect(
    (await run("shellcheck", scripts, inRepository).catch((error) => ({ stdout: error.stdout || error }))).stdout,
  ).toBe("");
});

test("the AppArmor profile compiles", async () => {
  const includes = join(tools, "debian/etc/apparmor.d");
  const loadNothing = [
    "--skip-kernel-load",
    "--skip-cache",
    "--config-file=/dev/null",
    "--base",
    includes,
    "--Include",
    includes,
  ];
  const { stdout } = await run("apparmor_parser", [...loadNothing, "--stdout", "apparmor.txt"], inRepository);
  expect(stdout).toContain("batcontrol_edge");
});
