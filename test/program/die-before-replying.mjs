// Loaded before the program: it dies, as by a power cut, just as it would begin to answer a write.
import { ServerResponse } from "node:http";

const { writeHead } = ServerResponse.prototype;

ServerResponse.prototype.writeHead = function (...head) {
  if (this.req.method === "PUT") process.kill(process.pid, "SIGKILL");
  return writeHead.apply(this, head);
};
