import { z } from "zod";
import { answer, defineRead, defineWrite, maySee, refuse, unavailable } from "../../src/operations/operation.ts";
import { createDocuments } from "../../src/store/documents.ts";

export const TOY_INVERTERS = ["garage", "cellar"];

/** One operation of each sort, which count what is done to them. `hooks` lets a test step in. */
export function toyCatalogue(database, hooks = {}) {
  const commits = createDocuments(database).open("toy.commits", z.number());
  const about = (name, path) => ({ name, path, title: name, description: name, page: "now" });
  const inverter = { inverter_id: z.string() };

  const write = (name, path, permission, input, extra = {}) =>
    defineWrite({
      ...about(name, path),
      ...extra,
      permission,
      input: z.strictObject({ ...input, note: z.string().optional() }),
      output: z.object({ count: z.number() }),
      propose(given) {
        if (given.note === "busy") return refuse("conflict.state", "Busy.");
        if (given.note === "early") return unavailable("Not yet.", "No plan yet.");
        const before = commits.read() ?? 0;
        return {
          kind: "proposal",
          summary: "Done.",
          dryRunSummary: "Would be done.",
          data: { count: before + 1 },
          change: { subject: name, inverterId: given.inverter_id ?? null, before, after: before + 1 },
          perform: hooks.perform,
          commit() {
            commits.write((commits.read() ?? 0) + 1);
            hooks.commit?.();
          },
          takeEffect: () => hooks.takeEffect?.(),
        };
      },
    });

  const operations = [
    defineRead({
      ...about("get_status", "status"),
      audience: "voice",
      input: z.strictObject({ note: z.string().optional(), limit: z.int().min(1).max(672).optional() }),
      output: z.object({ inverters: z.array(z.string()), limit: z.number().nullable() }),
      run: (given, { caller }) =>
        hooks.read?.(given) ??
        answer("All is well.", {
          inverters: TOY_INVERTERS.filter((id) => maySee(caller, id)),
          limit: given.limit ?? null,
        }),
    }),
    defineRead({
      ...about("get_inverter", "inverter/{id}"),
      input: z.strictObject(inverter),
      output: z.object({ id: z.string() }),
      run: ({ inverter_id }) => answer("It is there.", { id: inverter_id }),
    }),
    write("set_override", "inverter/{id}/override", "mcp.write", {
      ...inverter,
      power_w: z.int().min(0).max(9000).optional(),
    }),
    write("clear_override", "inverter/{id}/override", "mcp.write", inverter),
    write("set_charge_goal", "charge-goal", "mcp.write", {}),
    write("set_pause", "pause", "mcp.setup", {}, { audience: "panel" }),
  ];
  return { operations, commits: () => commits.read() ?? 0 };
}
