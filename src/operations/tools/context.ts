import type { Controller } from "../../controller/controller.ts";
import type { Inverters } from "../../core/control.ts";
import type { SourceHealth } from "../../core/health.ts";
import type { Options } from "../../options/schema.ts";
import type { DecisionStore } from "../../store/decisions.ts";

/** What the battery's tools answer from. */
export interface ToolContext {
  controller: Controller;
  inverters: Inverters;
  decisions: DecisionStore;
  options: Options;
  /** Every part's rows. */
  health(): readonly SourceHealth[];
}

export type WithController = Pick<ToolContext, "controller">;
