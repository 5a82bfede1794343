import { existsSync, realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Third-party samples and backtest years are not part of the repository. They are looked for beside it. */
const place = process.env.BATCONTROL_SHARED_DIR ?? fileURLToPath(new URL("../../../shared", import.meta.url));

export const SHARED_ABSENT = !existsSync(place);

/** With links resolved: the referee runs only when called by its real path. */
export const SHARED_DIR = SHARED_ABSENT ? place : realpathSync(place);

export const SHARED_SKIP_REASON = "the sample data is not beside the repository; set BATCONTROL_SHARED_DIR";
