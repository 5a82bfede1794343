#!/usr/bin/env node
import { OwnerError } from "../runtime/owner-error.ts";
import { createProgram } from "./program.ts";

try {
  await createProgram().parseAsync();
} catch (error) {
  console.error(error instanceof OwnerError ? error.message : error);
  process.exit(1);
}
