import type { Log } from "../runtime/log.ts";

export interface Service {
  start(): unknown;
  stop(): unknown;
}

/** Starts in order, and returns what stops them in reverse. If one cannot start, those before it are stopped. */
export async function startAll(services: readonly Service[], log: Log): Promise<() => Promise<void>> {
  const started: Service[] = [];
  async function stop(): Promise<void> {
    for (const service of started.splice(0).reverse()) {
      try {
        await service.stop();
      } catch (error) {
        log.error({ err: error }, "One part failed to stop. The others are stopped all the same.");
      }
    }
  }
  try {
    for (const service of services) {
      started.push(service);
      await service.start();
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return stop;
}
