import { randomUUID } from "node:crypto";
import * as z from "zod";
import type { Hub } from "./hub.ts";
import { checked } from "./refusal.ts";
import { isoTime } from "./states.ts";

const creation = z.strictObject({
  message: z.string(),
  title: z.string().optional(),
  notification_id: z.string().optional(),
});

const dismissal = z.strictObject({ notification_id: z.string() });

export function installNotifications({ actions, notifications, clock }: Hub): void {
  actions.set("persistent_notification.create", {
    fields: Object.keys(creation.shape),
    run(data) {
      const { message, title = null, notification_id: id = randomUUID() } = checked(creation, data);
      notifications.set(id, { message, title, notification_id: id, created_at: isoTime(clock.nowMs()) });
    },
  });
  actions.set("persistent_notification.dismiss", {
    fields: Object.keys(dismissal.shape),
    run: (data) => void notifications.delete(checked(dismissal, data).notification_id),
  });
}
