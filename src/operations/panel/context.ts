import type { ConnectedHome } from "../../homeassistant/home.ts";
import type { Link } from "../../homeassistant/link.ts";
import type { Supervisor } from "../../homeassistant/supervisor.ts";
import type { Log } from "../../runtime/log.ts";
import type { ToolContext } from "../tools/context.ts";

/** What the dashboard's own operations answer from. */
export interface PanelContext extends ToolContext {
  home: Pick<ConnectedHome, "detected" | "sources">;
  link: Link;
  log: Log;
  /** `null` where we run standalone. */
  supervisor: Supervisor | null;
}

/** Spread into an operation of the set-up page. */
export const OF_SETUP_PAGE = { audience: "panel", page: "setup", permission: "mcp.setup" } as const;
