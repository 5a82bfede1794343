import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Client } from "./api/client.ts";
import type { Session } from "./api/results.ts";
import type { OperationName } from "./api/routes.ts";
import type { Format } from "./format.ts";
import type { Texts } from "./texts/en.ts";
import type { Theme } from "./theme.ts";

export interface Dashboard {
  client: Client;
  session: Session;
  text: Texts;
  format: Format;
  theme: Theme;
  /** A control is shown only where this holds. The server decides again on each call. */
  may(operation: OperationName): boolean;
}

export const DashboardContext = createContext<Dashboard | null>(null);

export function useDashboard(): Dashboard {
  const dashboard = useContext(DashboardContext);
  if (!dashboard) throw new Error("A page was drawn outside the dashboard.");
  return dashboard;
}
