import { Command, InvalidArgumentError } from "commander";
import { VERSION } from "../runtime/package.ts";
import { DEFAULT_PORT, dataDirOf, type ServeFlags } from "./environment.ts";

// Each command is loaded when it is called, so that none pays for another's start-up or memory.

type DataFlag = Pick<ServeFlags, "data">;

const DATA_FLAG = ["--data <dir>", "the data folder (default: ./data, or /data in the add-on)"] as const;

function portNumber(text: string): number {
  if (!/^\d{1,5}$/.test(text.trim()) || Number(text) > 65_535) {
    throw new InvalidArgumentError(`Give a whole number from 0 to 65535, such as ${DEFAULT_PORT}.`);
  }
  return Number(text);
}

function withServeFlags(command: Command, data: readonly [string, string]): Command {
  return command
    .option("--options <file>", "options, as JSON or YAML")
    .option(...data)
    .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
    .option("--port <port>", `the port to listen on (default: ${DEFAULT_PORT})`, portNumber);
}

function addKeyCommands(key: Command): void {
  const load = () => import("./key.ts");
  key
    .command("create <name>")
    .description("make a key, and print it once")
    .requiredOption("--role <role>", "required: viewer (reads), operator (also overrides) or admin (also settings)")
    .option("--inverter <id>", "limit it to an inverter; may be repeated", (id: string, ids: string[] = []) => [
      ...ids,
      id,
    ])
    .option(...DATA_FLAG)
    .action(async (name: string, flags: DataFlag & { role: string; inverter?: string[] }) =>
      (await load()).createKey(dataDirOf(flags, process.env), name, flags.role, flags.inverter ?? []),
    );
  key
    .command("list")
    .description("list the keys")
    .option(...DATA_FLAG)
    .action(async (flags: DataFlag) => (await load()).listKeys(dataDirOf(flags, process.env)));
  key
    .command("revoke <name>")
    .description("revoke a key")
    .option(...DATA_FLAG)
    .action(async (name: string, flags: DataFlag) => (await load()).revokeKey(dataDirOf(flags, process.env), name));
}

export function createProgram(): Command {
  const program = new Command("batcontrol-edge")
    .description("Plans a home battery against prices, sun and consumption, and says why.")
    .version(VERSION)
    .showHelpAfterError();

  withServeFlags(program.command("serve"), DATA_FLAG)
    .description("run against Home Assistant: as the add-on, or with HA_URL and HA_TOKEN")
    .action(async (flags: ServeFlags) => (await import("./serve.ts")).serve(flags));

  withServeFlags(program.command("demo"), [
    "--data <dir>",
    "keep data here (default: a folder that is removed at the end)",
  ])
    .description("run against a simulated home")
    .action(async (flags: ServeFlags) => (await import("./demo.ts")).demo(flags));

  program
    .command("backtest <file.csv>")
    .description("replay a history through the planner; the JSON file of the same name describes the battery")
    .option("--trace <out.csv>", "write the command for each slot")
    .option("--json", "print the result as JSON")
    .action(async (file: string, flags: { trace?: string; json?: boolean }) =>
      (await import("./backtest.ts")).backtest(file, flags),
    );

  program
    .command("inspect <kind> <file>")
    .description("show how a saved state or response is read; kind is price or solar")
    .requiredOption("--time-zone <zone>", "required: Home Assistant's, such as Europe/Berlin")
    .option("--json", "print [{start, end, value}]")
    .option("--unit <unit>", "such as ct/kWh, where the file names none")
    .option("--area <name>", "the market area, home or forecast entry, where the file holds several")
    .option("--date <day>", "YYYY-MM-DD: the day of a list without times, where the file has no last_updated")
    .action(async (kind: string, file: string, flags: { timeZone: string }) => {
      const { output, notes } = (await import("./inspect.ts")).runInspect(kind, file, flags, Date.now());
      console.log(output.trimEnd());
      for (const note of notes) console.error(note);
    });

  addKeyCommands(program.command("key").description("manage service keys; changes reach a running server"));

  program
    .command("snapshot")
    .description("write a consistent copy of the database, for a backup")
    .option(...DATA_FLAG)
    .action(async (flags: DataFlag) => (await import("./snapshot.ts")).snapshot(dataDirOf(flags, process.env)));

  return program;
}
