import { execFile } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import mqtt from "mqtt";
import { freePort, runProcess } from "./process.ts";

const INSTALLER = fileURLToPath(new URL("../../../scripts/install-mosquitto.sh", import.meta.url));

/** The salted SHA-512 form of Mosquitto's password file. */
function passwordLine(username: string, password: string): string {
  const salt = randomBytes(12);
  const hash = createHash("sha512").update(password).update(salt).digest("base64");
  return `${username}:$6$${salt.toString("base64")}$${hash}\n`;
}

/** A real Mosquitto on loopback, with one user. It keeps nothing across a restart, and is installed if need be. */
export async function startMosquitto() {
  const program = (await promisify(execFile)(INSTALLER)).stdout.trim();
  const folder = await mkdtemp(join(tmpdir(), "batcontrol-edge-mosquitto-"));
  const service = {
    host: "127.0.0.1",
    port: await freePort(),
    username: "addons",
    password: randomBytes(12).toString("hex"),
  };
  const [settings, passwords] = [join(folder, "mosquitto.conf"), join(folder, "passwords")];
  await writeFile(passwords, passwordLine(service.username, service.password), { mode: 0o600 });
  await writeFile(
    settings,
    `listener ${service.port} ${service.host}\npassword_file ${passwords}\nuser ${userInfo().username}\n`,
  );
  let broker: ReturnType<typeof runProcess>;

  const connect = () => mqtt.connectAsync({ ...service, reconnectPeriod: 0 });

  async function comeBack() {
    broker = runProcess(program, ["-c", settings]);
    await broker.until(async () => (await connect()).endAsync());
  }

  await comeBack();
  return {
    /** As the Supervisor describes it. */
    service,
    connect,
    comeBack,
    goDown: () => broker.stop("SIGKILL"),
    async stop() {
      await broker.stop("SIGKILL");
      await rm(folder, { recursive: true, force: true });
    },
  };
}
