/** A broker in memory, in place of `dialBroker`. */
export function fakeBroker() {
  let open = null;
  const fake = {
    up: true,
    dialled: [],
    published: [],
    onPublish: (_message): unknown => undefined,
    connected: () => open !== null,
    /** The latest message on a topic, parsed where it is JSON. */
    latest(topic) {
      const payload = fake.published.findLast((message) => message.topic === topic)?.payload;
      return payload?.startsWith("{") ? JSON.parse(payload) : payload;
    },
    deliver: (topic, payload, retained = false) => open.hear({ topic, payload, retained }),
    /** As Home Assistant sends it for the control that was last announced. */
    commandFor(key, value, stamp) {
      const template = fake.latest("homeassistant/device/batcontrol_edge/config").components[key].command_template;
      return JSON.stringify({ ticket: /'ticket': '(.+?)'/.exec(template)[1], stamp, key, value });
    },
    goDown() {
      fake.up = false;
      open?.end(new Error("it closed the connection"));
    },
    async dial(broker, hear, signal) {
      fake.dialled.push(broker);
      if (!fake.up) throw new Error("connect ECONNREFUSED");
      const session = { hear, end: null };
      const ended = new Promise((resolve) => {
        session.end = (reason) => {
          if (open === session) open = null;
          resolve(reason);
        };
      });
      open = session;
      signal.addEventListener("abort", session.end);
      function publish(topic, payload, retain) {
        fake.published.push({ topic, payload, retain });
        fake.onPublish({ topic, payload });
      }
      return { publish, ended, close: async () => session.end() };
    },
  };
  return fake;
}
