import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { buildImage } from "./dockerfile.ts";
import { REPOSITORY, run } from "./tools.ts";

declare module "vitest" {
  export interface ProvidedContext {
    tools: string;
    image: string;
  }
}

export default async function setup(project: TestProject) {
  const tools = (await run(join(REPOSITORY, "scripts/install-addon-tools.sh"))).stdout.trim();
  const scratch = mkdtempSync(join(tmpdir(), "batcontrol-image-"));
  const remove = () => rmSync(scratch, { recursive: true, force: true });
  try {
    project.provide("tools", tools);
    project.provide("image", await buildImage(tools, scratch));
  } catch (error) {
    remove();
    throw error;
  }
  return remove;
}
