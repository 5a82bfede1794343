import { group, secret, switchOr } from "./fields.ts";

export const entities = group({
  enabled: switchOr(true),
  override_controls: switchOr(false),
  mqtt_url: secret(),
});
