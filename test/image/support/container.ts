import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, onTestFinished } from "vitest";
import { freePort } from "../../ha/support/process.ts";
import { scratchFolder } from "../../support/scratch-folder.ts";
import type { startSupervisor } from "../../support/supervisor.ts";
import { dockerInstructions } from "./dockerfile.ts";
import { run, toolEnvironment } from "./tools.ts";

export const SOON = { timeout: 90_000, interval: 200 };

/**
 * The image's own scripts under a real s6-supervise and BusyBox's shell. Their absolute paths are led into a scratch
 * folder, and the server is told to bind loopback. s6-overlay's init is not run.
 */
export async function createContainer(supervisor: Awaited<ReturnType<typeof startSupervisor>>) {
  const [root, image, tools, port] = [scratchFolder(), inject("image"), inject("tools"), await freePort()];
  const [data, service, exitCode] = ["data", "service", "run/s6-linux-init-container-results/exitcode"].map((path) =>
    join(root, path),
  );
  const env = { ...toolEnvironment(tools), ...supervisor.env };
  const flags = `--options ${data}/options.json --data ${data} --host 127.0.0.1 --port ${port}`;
  const relocated = (script: string) =>
    script
      .replace(/^#!.*/, `#!${tools}/debian/bin/busybox sh`)
      .replace(/(?<=[ >])\/(run\/|data\b|usr\/bin\/)/g, `${root}/$1`)
      .replace(" /app/", ` ${image}/app/`)
      .replace("cli.js serve", `cli.js serve ${flags}`)
      .replace("127.0.0.1:8099", `127.0.0.1:${port}`);

  cpSync(join(image, "etc/s6-overlay/s6-rc.d/batcontrol-edge"), service, { recursive: true });
  cpSync(join(image, "usr"), join(root, "usr"), { recursive: true });
  for (const path of ["service/run", "service/finish", "usr/bin/batcontrol-edge"].map((name) => join(root, name))) {
    writeFileSync(path, relocated(readFileSync(path, "utf8")));
  }
  expect(readFileSync(join(service, "run"), "utf8")).toContain(flags);
  for (const folder of ["run/s6/basedir/bin", "run/s6-linux-init-container-results"])
    mkdirSync(join(root, folder), { recursive: true });
  writeFileSync(join(root, "run/s6/basedir/bin/halt"), `#!/bin/sh\nexec s6-svc -dx ${service}\n`, { mode: 0o755 });

  let log = "";
  let ended: Promise<unknown> | null = null;
  const exec = (command: string) => run("sh", ["-c", relocated(` ${command}`)], { env });
  const healthCommand = dockerInstructions()
    .find(({ verb }) => verb === "HEALTHCHECK")
    ?.words.join(" ")
    .split(" CMD ")[1];

  async function stop() {
    if (!ended) return;
    await run("s6-svc", ["-dx", service], { env });
    await ended;
  }
  onTestFinished(stop);

  return {
    data,
    url: `http://127.0.0.1:${port}`,
    exec,
    stop,
    log: () => log,
    running: () => ended !== null,
    /** What the container would exit with. */
    exitCode: () => (existsSync(exitCode) ? Number(readFileSync(exitCode, "utf8")) : 0),
    healthy: () =>
      exec(String(healthCommand)).then(
        () => true,
        () => false,
      ),
    kill: () => run("s6-svc", ["-k", service], { env }),
    start() {
      mkdirSync(data, { recursive: true });
      writeFileSync(join(data, "options.json"), supervisor.optionsJson());
      const s6 = spawn("s6-supervise", [service], { env, stdio: ["ignore", "pipe", "pipe"] });
      for (const stream of [s6.stdout, s6.stderr]) stream.on("data", (chunk) => (log += chunk));
      ended = once(s6, "close").finally(() => (ended = null));
    },
  };
}
