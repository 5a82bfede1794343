import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { parse } from "yaml";

const MOST_GZIPPED_BYTES = 100_000;

/** The set-up page names and describes each option in the words of the add-on's options panel. */
const yamlAsJson = {
  name: "yaml",
  setup(bundler) {
    bundler.onLoad({ filter: /\.yaml$/ }, async ({ path }) => ({
      contents: JSON.stringify(parse(await readFile(path, "utf8"))),
      loader: "json",
    }));
  },
};

/** Returns the size of the copy, which the server sends to any browser that takes gzip. */
async function gzipBeside(file) {
  const gzipped = gzipSync(await readFile(file), { level: 9 });
  await writeFile(`${file}.gz`, gzipped);
  return gzipped.length;
}

export async function buildDashboard(root) {
  const outdir = join(root, "dist", "web");
  await build({
    absWorkingDir: root,
    entryPoints: { dashboard: "src/web/main.tsx" },
    outdir,
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome111", "firefox115", "safari16.4"],
    plugins: [yamlAsJson],
    logLevel: "warning",
  });
  await copyFile(join(root, "src", "web", "index.html"), join(outdir, "index.html"));
  const files = (await readdir(outdir)).filter((name) => !name.endsWith(".gz"));
  const sizes = await Promise.all(files.map((name) => gzipBeside(join(outdir, name))));
  const totalBytes = sizes.reduce((total, size) => total + size, 0);
  if (totalBytes > MOST_GZIPPED_BYTES) {
    throw new Error(`The dashboard takes ${totalBytes} bytes gzipped, and may take ${MOST_GZIPPED_BYTES}.`);
  }
}
