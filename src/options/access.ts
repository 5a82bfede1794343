import * as z from "zod";
import { choiceOr, group, listOf, numberOr, secret, switchOr } from "./fields.ts";

/** As a browser sends it: "HTTPS://Home.example:443/" is "https://home.example". */
const origin = z
  .string()
  .trim()
  .refine(
    (text) => /^[a-z][a-z-]*:\/\/[^/*]/i.test(text) && !text.includes("*") && URL.canParse(text),
    "must be a page's address with its scheme and no wildcard, such as https://home.example:8443",
  )
  .transform((text) => `${new URL(text).protocol}//${new URL(text).host}`);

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
  allowed_origins: listOf(origin),
});
