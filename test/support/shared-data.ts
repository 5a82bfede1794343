import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Third-party samples and backtest years are not part of the repository. They are looked for beside it. */
export const SHARED_DIR =
  process.env.BATCONTROL_SHARED_DIR ?? fileURLToPath(new URL("../../../shared", import.meta.url));

export const SHARED_ABSENT = !existsSync(SHARED_DIR);

export const SHARED_SKIP_REASON = "the sample data is not beside the repository; set BATCONTROL_SHARED_DIR";
