import type { Socket } from "node:net";
import type { SimulatedHome } from "../../src/demo/simulated-home.ts";

const BAD_GATEWAY = "HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";

/** The ways in which Home Assistant goes away. The house runs on through all of them, and `comeBack` ends each. */
export function networkFaults({ server, hub, url, token }: SimulatedHome, forgetUnsaved: () => void) {
  const { http, sockets } = server;
  const serving = { request: http.listeners("request"), upgrade: http.listeners("upgrade") };
  const ignored = new Set<Socket>();

  function dropClients() {
    for (const socket of sockets) socket.destroy();
  }

  function answerAll(answer: (socket: Socket) => void) {
    for (const event of Object.keys(serving)) {
      http.removeAllListeners(event).on(event, ({ socket }) => answer(socket.on("error", () => {})));
    }
  }

  async function goDown() {
    await server.stop();
    forgetUnsaved();
  }

  async function comeBack() {
    hub.token = token;
    for (const socket of ignored) socket.destroy();
    ignored.clear();
    for (const [event, listeners] of Object.entries(serving)) {
      http.removeAllListeners(event);
      for (const listener of listeners) http.on(event, listener as () => void);
    }
    if (!http.listening) await server.start(Number(new URL(url).port));
  }

  return {
    /** Connections are refused. Notifications and posted states are lost. */
    goDown,
    comeBack,
    restart: () => goDown().then(comeBack),
    /** As the Supervisor's proxy does while Core is down. */
    answer502() {
      answerAll((socket) => socket.end(BAD_GATEWAY));
      dropClients();
    },
    /** Sockets stay open and new ones are accepted, but nothing is read or written. */
    hang() {
      answerAll((socket) => ignored.add(socket));
      for (const socket of sockets) {
        ignored.add(socket.pause());
        socket.cork();
      }
    },
    rejectToken() {
      hub.token = `not ${token}`;
      dropClients();
    },
  };
}
