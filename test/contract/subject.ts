import type { Address, HassClient, restCall } from "../support/hass-client.ts";
import type { TestHome } from "../support/simulated-home.ts";

/** A Home Assistant that holds the data of a simulated home, be it that home itself or a real Core. */
export interface Subject extends Address {
  home: TestHome;
  /** What only the owner does. */
  changeCurrency(currency: string): Promise<unknown>;
  renameEntity(from: string, to: string): Promise<unknown>;
  restart(): Promise<unknown>;
  restartWithoutEnergyDashboard(): Promise<unknown>;
}

/** Filled before the first test. */
export interface Bench extends Subject {
  client: HassClient;
  rest(method: string, path: string, body?: unknown): ReturnType<typeof restCall>;
}

export const PATIENT = { timeout: 30_000 };

export function refusalOf(attempt: Promise<unknown>): Promise<string> {
  return attempt.then(
    () => "accepted",
    (error) => error.code,
  );
}
