import * as z from "zod";
import type { Alerts } from "../core/control.ts";
import type { Log } from "../runtime/log.ts";
import { messageOf } from "../runtime/owner-error.ts";
import type { Documents } from "../store/documents.ts";
import type { Link } from "./link.ts";

interface Alert {
  title: string;
  message: string;
  delivery: "waiting" | "sent";
  /** False once cleared. */
  standing: boolean;
}

/** Notifications are Markdown, and a cause may quote a name that someone else chose. */
function plain(text: string): string {
  return text.replace(/[\\`*[\]<>]/g, "\\$&");
}

/**
 * Persistent notifications in Home Assistant, and a line in the log. Those that stand are sent again after each
 * reconnection. An alert that came and went while Home Assistant was away is still delivered, marked as over.
 */
export function createAlerts({ link, log, documents }: { link: Link; log: Log; documents: Documents }): Alerts {
  const document = documents.open("alerts", z.array(z.string()));
  /** Shown by an earlier run. The cure is often to save the options, which restarts the add-on. */
  let leftovers: readonly string[] | undefined;
  const alerts = new Map<string, Alert>();
  /** By notification: only the latest wish matters. */
  const outbox = new Map<string, () => Promise<unknown>>();

  function flush(): void {
    if (!link.connected()) return;
    for (const [id, send] of [...outbox]) {
      outbox.delete(id);
      send().catch((error: unknown) => {
        log.debug(`A notification could not be sent: ${messageOf(error)}`);
        if (!outbox.has(id)) outbox.set(id, send);
      });
    }
  }

  function call(action: string, id: string, data: Record<string, string> = {}): Promise<unknown> {
    const notification = { notification_id: `batcontrol_edge_${id}`, ...data };
    return link.callAction({ action: `persistent_notification.${action}`, data: notification });
  }

  function remember(): void {
    try {
      leftovers ??= document.read() ?? [];
      document.write([...new Set([...leftovers, ...alerts.keys()])]);
    } catch (error) {
      log.debug(`The standing alerts could not be stored: ${messageOf(error)}`);
    }
  }

  function creation(id: string, alert: Alert): () => Promise<unknown> {
    return () => {
      alert.delivery = "sent";
      const message = alert.standing ? alert.message : `This is over now. ${alert.message}`;
      return call("create", id, { title: alert.title, message });
    };
  }

  /** A restart of Core loses its notifications, and cannot be told from any other reconnection. */
  function sendAgain(): void {
    if (!link.connected()) return;
    remember();
    for (const id of leftovers ?? []) if (!outbox.has(id)) outbox.set(id, () => call("dismiss", id));
    leftovers = [];
    remember();
    for (const [id, alert] of alerts) outbox.set(id, creation(id, alert));
    flush();
  }

  // After the other listeners, so that an alert which the reconnection itself clears is sent as over.
  link.onConnectionChange(() => queueMicrotask(sendAgain));

  return {
    raise(id, title, { cause, cure }) {
      if (alerts.has(id)) return;
      const alert: Alert = { title, message: plain(`${cause}\n\n${cure}`), delivery: "waiting", standing: true };
      alerts.set(id, alert);
      log.warn(`${title}: ${cause} ${cure}`);
      remember();
      outbox.set(id, creation(id, alert));
      flush();
    },
    clear(id) {
      const alert = alerts.get(id);
      if (!alert) return;
      alerts.delete(id);
      remember();
      alert.standing = false;
      if (alert.delivery === "waiting") return;
      outbox.set(id, () => call("dismiss", id));
      flush();
    },
  };
}
