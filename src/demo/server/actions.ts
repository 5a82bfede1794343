import * as z from "zod";
import { checked, Refusal } from "./refusal.ts";
import { CONTEXT } from "./states.ts";

type Data = Readonly<Record<string, unknown>>;

export interface Action {
  fields: readonly string[];
  /** Whether a caller may ask for its response. */
  responds?: boolean;
  run(data: Data): unknown;
}

const data = z.record(z.string(), z.unknown()).default({});

export const actionRequest = z.strictObject({
  domain: z.string(),
  service: z.string(),
  service_data: data,
  target: data,
  return_response: z.boolean().default(false),
});

export function entityTargets({ entity_id: named }: Data): string[] {
  return [checked(z.union([z.string(), z.array(z.string())]), named)].flat();
}

export function runAction(
  actions: ReadonlyMap<string, Action>,
  request: z.output<typeof actionRequest>,
  announce: (call: unknown) => void,
) {
  const { domain, service, return_response: wantsResponse } = request;
  const action = actions.get(`${domain}.${service}`);
  if (!action) throw new Refusal("not_found", `Service ${domain}.${service} not found.`);
  if (wantsResponse && !action.responds) {
    throw new Refusal("service_validation_error", "Validation error: This action returns no response.");
  }
  const serviceData = { ...request.service_data, ...request.target };
  announce({ domain, service, service_data: serviceData });
  const response = action.run(serviceData) ?? {};
  return wantsResponse ? { context: CONTEXT, response } : { context: CONTEXT };
}

/** As `get_services` gives them. */
export function describeActions(actions: ReadonlyMap<string, Action>) {
  const domains: Record<string, Record<string, unknown>> = {};
  for (const [name, { fields, responds }] of actions) {
    const [domain = "", service = ""] = name.split(".");
    const described = { fields: Object.fromEntries(fields.map((field) => [field, {}])) };
    domains[domain] = {
      ...domains[domain],
      [service]: { ...described, ...(responds && { response: { optional: true } }) },
    };
  }
  return domains;
}
