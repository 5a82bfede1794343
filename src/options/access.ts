import { z } from "zod";
import { choiceOr, group, listOf, numberOr, secret, switchOr } from "./fields.ts";

export const mcp = group({
  enabled: switchOr(false),
  allow_writes: switchOr(false),
});

export const voice = group({
  role: choiceOr("viewer", ["viewer", "operator"]),
  all_tools: switchOr(false),
});

export const api = group({
  auth_token: secret(),
  mcp_auth_token: secret(),
  rate_limit_per_minute: numberOr(600, 1, 100_000),
  allowed_origins: listOf(z.string()),
});
