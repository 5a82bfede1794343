import { expect, onTestFinished, test } from "vitest";
import { ROUTES, requestFor } from "../../src/web/api/routes.ts";
import { startProgram } from "../support/program.ts";

test("each route of the dashboard is that of an operation in the catalogue", async () => {
  const program = await startProgram({ home: { historyDays: 1 } });
  onTestFinished(() => program.stop());
  const paths = Object.fromEntries(program.app.dispatcher.operations.map(({ name, path }) => [name, path]));
  expect(paths).toMatchObject(ROUTES);
});

test("a name stays one part of a path, whatever it holds", () => {
  expect(requestFor("clear_key", { name: "../a b?c" })).toMatchObject({
    method: "DELETE",
    path: "keys/..%2Fa%20b%3Fc",
  });
});
