import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { withOptions } from "../../scripts/addon/manifest.ts";
import { translationsSchema, withTables } from "../../scripts/addon/manual.ts";
import { isMapping } from "../../src/core/plain-data.ts";
import { OPTIONS_OUTLINE, parseOptions } from "../../src/options/load.ts";
import { leavesOf } from "../../src/options/outline.ts";
import { packagePath, VERSION } from "../../src/runtime/package.ts";
import { coerceAsSupervisor, readAsSupervisor } from "../support/supervisor-schema.ts";

const read = (path: string) => readFileSync(packagePath(path), "utf8");
const addon = readAsSupervisor("config.yaml");
const translations = (language: string) => translationsSchema.parse(readAsSupervisor(`translations/${language}.yaml`));

/** The keys of a schema or of its translations, as dotted paths. */
function keysOf(tree: unknown, within: (node: unknown) => unknown): string[] {
  if (!isMapping(tree)) return [];
  return Object.entries(tree).flatMap(([key, node]) => [
    key,
    ...keysOf(within(node), within).map((own) => `${key}.${own}`),
  ]);
}

describe("config.yaml", () => {
  test("it and docs/options.md are current (else: npm run generate:options)", () => {
    expect(read("config.yaml")).toBe(withOptions(read("config.yaml"), OPTIONS_OUTLINE));
    const page = read("docs/options.md");
    expect(page).toBe(withTables(page, OPTIONS_OUTLINE, translations("en").configuration));
  });

  test("it has the package's version, and asks for no more rights than we use", () => {
    const { options, schema, backup_exclude, description, ...rest } = addon;
    expect(rest).toEqual({
      name: "Batcontrol Edge",
      version: VERSION,
      slug: "batcontrol_edge",
      arch: ["aarch64", "amd64"],
      init: false,
      timeout: expect.any(Number),
      homeassistant_api: true,
      ingress: true,
      panel_icon: expect.stringMatching(/^mdi:/),
      panel_title: expect.any(String),
      panel_admin: false,
      discovery: ["mcp"],
      services: ["mqtt:want"],
      ports: { "8099/tcp": null },
      backup_pre: expect.stringContaining("snapshot"),
    });
  });

  test("every type is one that the Supervisor knows", () => {
    const typesIn = (node: unknown): unknown[] =>
      node instanceof Object ? Object.values(node).flatMap(typesIn) : [node];
    const known =
      /^(bool|str|password|int\((-?\d+)?,(-?\d+)?\)|float\((-?\d*\.?\d+)?,(-?\d*\.?\d+)?\)|list\([^()]+\))\??$/;
    expect(typesIn(addon.schema).filter((type) => !known.test(String(type)))).toEqual([]);
  });

  test("the default options pass the Supervisor, and start us with our own defaults", () => {
    expect(parseOptions(coerceAsSupervisor(addon.schema, addon.options))).toEqual(parseOptions({}));
  });

  test("tokens are hidden in the options panel, and nothing else is taken for text by mistake", () => {
    expect(addon.schema.api).toMatchObject({ auth_token: "password?", mcp_auth_token: "password?" });
    const figures = leavesOf(OPTIONS_OUTLINE).filter(({ path }) => /_(wh?|percent|per_kwh)$/.test(path.join(".")));
    expect(figures.filter(({ field }) => field.outline.kind !== "number")).toEqual([]);
  });

  test("the Supervisor waits longer than s6 does for the inverter to be handed back", () => {
    const s6Ms = Number(read("rootfs/etc/s6-overlay/s6-rc.d/batcontrol-edge/timeout-kill"));
    const s6LastGraceMs = 3000;
    expect(addon.timeout * 1000).toBeGreaterThan(s6Ms + s6LastGraceMs);
  });
});

describe.each(readdirSync(packagePath("translations")).map((name) => basename(name, ".yaml")))(
  "translations/%s",
  (language) => {
    test("every option and port has a name and a description, and nothing else has", () => {
      const { configuration, network } = translations(language);
      expect(keysOf(configuration, (node) => (isMapping(node) ? node.fields : null)).sort()).toEqual(
        keysOf(addon.schema, (node) => [node].flat()[0]).sort(),
      );
      expect(Object.keys(network)).toEqual(Object.keys(addon.ports));
    });
  },
);

test.each(["en", "de"])("in %s, switching control on says that it installs an automation", (language) => {
  expect(translations(language).configuration.control?.fields?.enabled?.description).toMatch(/automation.*install/i);
});

describe("the repository", () => {
  function filesUnder(folder: string): string[] {
    return readdirSync(packagePath(folder), { withFileTypes: true }).flatMap((entry) => {
      if (["node_modules", ".git", ".cache", "dist", "data"].includes(entry.name)) return [];
      return entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)];
    });
  }

  test("no other file could be taken for an add-on's manifest", () => {
    const manifests = filesUnder(".").filter((path) =>
      /^(config|build|repository)\.(.*\.)?(ya?ml|json)$/.test(basename(path)),
    );
    expect(manifests.sort()).toEqual(["build.yaml", "config.yaml", "repository.yaml"]);
  });

  test("build.yaml repeats the Dockerfile's pinned base image for each architecture", () => {
    const base = /^ARG BUILD_FROM=(\S+:[\d.]+)$/m.exec(read("Dockerfile"))?.[1];
    expect(readAsSupervisor("build.yaml")).toEqual({ build_from: { aarch64: base, amd64: base } });
  });

  test("the AppArmor profile has one name, the slug", () => {
    expect([...read("apparmor.txt").matchAll(/^profile (\S+)/gm)].map(([, name]) => name)).toEqual([addon.slug]);
  });

  test.each([
    ["icon.png", 128, 128],
    ["logo.png", 250, 100],
  ])("%s is %d by %d", (name, width, height) => {
    const png = readFileSync(packagePath(name));
    expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(["PNG", width, height]);
  });

  test("every page that DOCS.md links to exists", () => {
    const pages = [...read("DOCS.md").matchAll(/\]\((docs\/[^)#]+)/g)].map(([, path]) => String(path));
    expect(pages).toContain("docs/options.md");
    expect(pages.filter((path) => !existsSync(packagePath(path)))).toEqual([]);
  });
});
