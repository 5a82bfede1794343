import { build } from "esbuild";

/** Bundled, because loading a few files is several times quicker than resolving a thousand on an SD card. */
export function buildProgram(root, entryPoints, outdir) {
  return build({
    absWorkingDir: root,
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    external: ["better-sqlite3"],
    // V8 keeps each file's text for as long as the program runs. Names stay, for the stack traces in the log.
    minifyWhitespace: true,
    lineLimit: 200,
    // Bundled CommonJS packages call require() for Node's own modules.
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module";const require = __createRequire(import.meta.url);',
    },
    logLevel: "warning",
  });
}
