// Bundles the sources into dist/, and puts the example CIBs and the libraries' licences beside them.

import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const EXAMPLES = "../../examples";

/**
 * An example opens with the comment "Title. One sentence on what it shows."
 * @param {string} name
 */
function describeExample(name) {
  const comment = /<!--(.*?)-->/s.exec(readFileSync(`${EXAMPLES}/${name}`, "utf8"))?.[1] ?? name;
  const [title = name, summary = ""] = comment
    .trim()
    .replace(/\s+/g, " ")
    .split(/(?<=\.) /);
  return { name, url: `example-${name}`, title: title.replace(/\.$/, ""), summary };
}

/** @param {string[]} inputs The paths of the bundled files. */
function licencesOf(inputs) {
  const folders = inputs.flatMap((path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return [...new Set(folders)].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((entry) => entry.startsWith("LICENSE"));
    return `${name}: ${license}\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
  });
}

const examples = readdirSync(EXAMPLES)
  .filter((name) => name.endsWith(".xml"))
  .sort()
  .map(describeExample);
for (const { name, url } of examples) copyFileSync(`${EXAMPLES}/${name}`, `dist/${url}`);

const { metafile } = await build({
  entryPoints: {
    index: "src/index.html",
    icon: "src/icon.svg",
    app: "src/main.tsx",
    "layout-worker": "src/graph/layout-worker.ts",
  },
  loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
  define: { EXAMPLES: JSON.stringify(examples) },
  outdir: "dist",
  bundle: true,
  minify: true,
  metafile: true,
  target: ["chrome123", "firefox128", "safari17.5"],
  logLevel: "warning",
});
writeFileSync("dist/licences.txt", licencesOf(Object.keys(metafile.inputs)).join("\n"));
