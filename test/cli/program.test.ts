import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.ts";

async function complaintAbout(line) {
  let complaint = "";
  const capture = (command) => {
    command.exitOverride().configureOutput({ writeErr: (text) => (complaint += text) });
    command.commands.forEach(capture);
  };
  const program = createProgram();
  capture(program);
  await expect(program.parseAsync(line.split(" "), { from: "user" })).rejects.toMatchObject({ exitCode: 1 });
  return complaint;
}

test.each([
  ["key create tablet", /'--role <role>' not specified[\s\S]*viewer[\s\S]*operator[\s\S]*admin/],
  ["key delete tablet", /unknown command 'delete'[\s\S]*revoke/],
  ["inspect price saved.yaml", /'--time-zone <zone>' not specified[\s\S]*Europe\/Berlin/],
  ["serve options.yaml", /too many arguments[\s\S]*--options <file>/],
])("%s is refused, with what the command takes", async (line, expected) => {
  expect(await complaintAbout(line)).toMatch(expected);
});
