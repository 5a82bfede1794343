import * as z from "zod";

export const faultSchema = z.object({ cause: z.string(), cure: z.string() });

/** Something wrong, in words for the owner. Each part is a whole sentence. */
export type Fault = z.output<typeof faultSchema>;

export function faultText({ cause, cure }: Fault): string {
  return `${cause} ${cure}`;
}

/** Someone else's message, fit to end a cause. */
export function withFullStop(message: string): string {
  return message.replace(/\.?$/, ".");
}
