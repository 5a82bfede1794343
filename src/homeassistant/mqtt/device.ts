import type { Device } from "../entities/entity.ts";
import { discoveryMessage, stateMessage } from "./discovery.ts";
import type { Session } from "./session.ts";
import { TOPICS } from "./topics.ts";

export type MqttDevice = ReturnType<typeof mqttDevice>;

/** Our device on one session. It sends what has changed, and nothing else. */
export function mqttDevice(session: Session) {
  const sent = new Map<string, string>();

  function send(topic: string, payload: string, retain = true): void {
    if (sent.get(topic) !== payload) session.publish(topic, payload, retain);
    sent.set(topic, payload);
  }

  const goOffline = () => send(TOPICS.availability, "offline");

  return {
    show(device: Device, ticket: string) {
      for (const entity of device.entities) send(TOPICS.state(entity.key), stateMessage(entity));
      send(TOPICS.availability, "online");
      // Not retained: Home Assistant could read it while posted states hold the ids, and would then make second ones.
      send(TOPICS.discovery, discoveryMessage(device, ticket), false);
    },
    /** Makes the next `show` announce the device again. */
    forgetDiscovery: () => void sent.delete(TOPICS.discovery),
    goOffline,
    close() {
      goOffline();
      return session.close();
    },
  };
}
