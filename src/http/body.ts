import type { IncomingMessage } from "node:http";
import { header, type Visit } from "./context.ts";
import { Rejection } from "./rejection.ts";

const MAX_BODY_BYTES = 64 * 1024;
const MAX_DEPTH = 16;

const utf8 = new TextDecoder("utf-8", { fatal: true });

function tooLarge(): Rejection {
  return new Rejection(413, `The body is over the limit of ${MAX_BODY_BYTES} bytes. Send less.`);
}

// Hono's own readers build a web stream first, which costs more than a whole tool call.
function bytesOf(incoming: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const cutOff = () => reject(new Rejection(400, "The body was cut off. Send it again."));
    if (incoming.destroyed) cutOff();
    incoming.on("data", function collect(chunk: Buffer) {
      size += chunk.length;
      if (size <= MAX_BODY_BYTES) chunks.push(chunk);
      else {
        incoming.off("data", collect);
        reject(tooLarge());
      }
    });
    incoming.on("end", () => resolve(Buffer.concat(chunks)));
    incoming.on("error", cutOff);
  });
}

function deeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => deeperThan(levels - 1, inner));
}

function parsed(bytes: Buffer): unknown {
  try {
    return JSON.parse(utf8.decode(bytes));
  } catch {
    throw new Rejection(400, "The body is not valid JSON in UTF-8. Check its quotes, commas and brackets.");
  }
}

/** `undefined` for an empty body. */
export async function readJson(visit: Visit): Promise<unknown> {
  if (Number(header(visit, "content-length")) > MAX_BODY_BYTES) throw tooLarge();
  const bytes = await bytesOf(visit.env.incoming);
  const value = bytes.length === 0 ? undefined : parsed(bytes);
  if (deeperThan(MAX_DEPTH, value)) {
    throw new Rejection(400, `The body is nested more than ${MAX_DEPTH} levels deep. Arguments are flat.`);
  }
  return value;
}
