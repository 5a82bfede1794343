import { readFileSync } from "node:fs";

// What Linux knows of another process.

function field(pid: number, file: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(readFileSync(`/proc/${pid}/${file}`, "utf8"))?.[1]);
}

export const peakResidentMib = (pid: number) => field(pid, "status", "VmHWM") / 1024;

/** Whole pages, counted each time a clean one is made dirty: what the system sends to the disk. */
export const writtenBytes = (pid: number) => field(pid, "io", "write_bytes");

/** Of all its threads, in steps of 10 ms. */
export function cpuMs(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return (Number(user) + Number(system)) * 10;
}

/** How long its main thread has run, and how long it has waited for a core that other work held. */
export function mainThreadMs(pid: number): { running: number; queued: number } {
  const [running, queued] = readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ");
  return { running: Number(running) / 1e6, queued: Number(queued) / 1e6 };
}
