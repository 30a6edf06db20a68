// Bundles the scripts and style sheets into static/built/, each under its source's address.
// With --check it writes nothing, and fails if that folder is out of date.

import fs from "node:fs";
import path from "node:path";
import esbuild from "esbuild";
import { FILES, ROOT, STATIC, served } from "./sources.js";

const BUILT = path.join(STATIC, "built");
const addresses = (...patterns) =>
  [...FILES.keys()].filter((address) => patterns.some((pattern) => pattern.test(address)));
const without = (all, unwanted) => all.filter((each) => !unwanted.includes(each));

const SHEETS = addresses(/^css\/.*\.css$/, /^games\/[^/]+\/game\.css$/);
// These run where site.js does not.
const ALONE = addresses(/^js\/.*-worker\.js$/, /^js\/blocked\.js$/);
const PAGES = without(addresses(/^js\/[^/]+\.js$/), ALONE);
const LOADED_BY_SOME_TABLES = addresses(
  /^js\/table\/([^/]+-page|shuffle-check|plain\/game)\.js$/,
  /^games\/[^/]+\/game\.js$/,
);
// An installed game is not bundled. It imports these by their addresses.
const OFFERED_TO_GAMES = addresses(/^js\/table\/(parts|connection)\.js$/, /^js\/kit\/[^/]+\.js$/);
const TABLES = [...LOADED_BY_SOME_TABLES, ...OFFERED_TO_GAMES];
const LOADED_BY_ALL_TABLES = without(addresses(/^js\/(table|kit)\/[^/]+\.js$/), [
  ...LOADED_BY_SOME_TABLES,
  ...ALONE,
]);

const oneTree = {
  name: "one-tree",
  setup(build) {
    build.onResolve({ filter: /^\.\.\// }, ({ path: relative, importer }) => {
      const found = served(relative, importer);
      return found && { path: found };
    });
  },
};

/**
 * esbuild makes a chunk for each set of entry points that share a module, which would be dozens.
 * With these imports added there are two: the site's and the tables'.
 */
const twoChunks = {
  name: "two-chunks",
  setup(build) {
    const added = new Map([
      ...PAGES.map((address) => [FILES.get(address), ["js/site.js"]]),
      ...TABLES.map((address) => [FILES.get(address), ["js/site.js", ...LOADED_BY_ALL_TABLES]]),
    ]);
    const literal = (address) => JSON.stringify(FILES.get(address));
    const isModule = (file) => LOADED_BY_ALL_TABLES.some((each) => FILES.get(each) === file);
    build.onResolve({ filter: /./ }, ({ path: file, kind }) =>
      // One that other modules import gets a wrapper, or the added imports would make circles.
      kind === "entry-point" && isModule(file)
        ? { path: path.relative(ROOT, file), namespace: "entry" }
        : undefined,
    );
    const imports = (file) => added.get(file).map((address) => `import ${literal(address)};`);
    build.onLoad({ filter: /./, namespace: "entry" }, ({ path: name }) => {
      const file = path.join(ROOT, name);
      const contents = `${imports(file).join("")}export * from ${JSON.stringify(file)};`;
      return { contents, resolveDir: ROOT };
    });
    build.onLoad({ filter: /\.js$/, namespace: "file" }, ({ path: file }) =>
      added.has(file) && !isModule(file)
        ? { contents: imports(file).join("") + fs.readFileSync(file, "utf8") }
        : undefined,
    );
  },
};

function bundle(entries, options) {
  return esbuild.build({
    entryPoints: entries.map((address) => ({
      in: FILES.get(address),
      out: address.replace(/\.\w+$/, ""),
    })),
    absWorkingDir: ROOT,
    outdir: BUILT,
    bundle: true,
    minify: true,
    charset: "utf8",
    target: ["chrome108", "firefox108", "safari16", "ios16"],
    loader: { ".svg": "file", ".png": "file", ".webp": "file", ".woff2": "file" },
    assetNames: "assets/[name]-[hash]",
    plugins: [oneTree],
    metafile: true,
    write: false,
    ...options,
  });
}

/** For each script, what a page must run: its chunks, and itself unless they hold all its code. */
function manifest({ outputs }) {
  const address = (file) => path.relative(BUILT, path.join(ROOT, file)).replaceAll(path.sep, "/");
  function needed(file) {
    const { imports, inputs } = outputs[file];
    const chunks = imports.filter(({ kind }) => kind === "import-statement");
    const hasCode = Object.values(inputs).some(({ bytesInOutput }) => bytesInOutput);
    return [...chunks.flatMap((chunk) => needed(chunk.path)), ...(hasCode ? [address(file)] : [])];
  }
  const scripts = Object.keys(outputs).filter((file) => outputs[file].entryPoint);
  return Object.fromEntries(scripts.map((file) => [address(file), [...new Set(needed(file))]]));
}

const [modules, others] = await Promise.all([
  bundle([...PAGES, ...TABLES], {
    format: "esm",
    splitting: true,
    // As deep as js/site/ and js/table/, so that addresses relative to import.meta.url hold.
    chunkNames: "js/chunks/[hash]",
    plugins: [oneTree, twoChunks],
  }),
  bundle([...SHEETS, ...ALONE]),
]).catch((error) => (error.errors ? process.exit(1) : Promise.reject(error))); // esbuild said why

const MANIFEST = path.join(BUILT, "manifest.json");
const wanted = new Map([
  ...[...modules.outputFiles, ...others.outputFiles].map((file) => [file.path, file.contents]),
  [MANIFEST, Buffer.from(`${JSON.stringify(manifest(modules.metafile), null, 1)}\n`)],
]);
const present = (fs.existsSync(BUILT) ? fs.readdirSync(BUILT, { recursive: true }) : [])
  .map((name) => path.join(BUILT, name))
  .filter((file) => fs.statSync(file).isFile());
const surplus = present.filter((file) => !wanted.has(file));
const outdated = [...wanted.keys()].filter(
  (file) => !present.includes(file) || !fs.readFileSync(file).equals(wanted.get(file)),
);

if (process.argv.includes("--check")) {
  for (const file of [...surplus, ...outdated]) {
    console.error(`${path.relative(ROOT, file)} is out of date. Run: npm run build`);
    process.exitCode = 1;
  }
} else {
  for (const file of surplus) fs.rmSync(file, { force: true });
  for (const file of outdated) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, wanted.get(file));
  }
}
