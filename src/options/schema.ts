import type * as z from "zod";
import { LOG_LEVELS } from "../runtime/log.ts";
import { api, mcp, voice } from "./access.ts";
import { control } from "./control.ts";
import { entities } from "./entities.ts";
import { choiceOr, group } from "./fields.ts";
import { car, consumption, grid } from "./house.ts";
import { inverters } from "./inverters.ts";
import { planner } from "./planner.ts";
import { solar } from "./solar.ts";
import { tariff } from "./tariff.ts";

export const optionsSchema = group({
  inverters,
  tariff,
  solar,
  consumption,
  grid,
  car,
  planner,
  control,
  mcp,
  voice,
  api,
  entities,
  log_level: choiceOr("info", LOG_LEVELS),
});

export type Options = z.output<typeof optionsSchema>;
