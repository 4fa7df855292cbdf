// Packs the extension with a binary inside: node pack.mjs BINARY TARGET OUTPUT.vsix
// TARGET is one of VS Code's platform names, such as linux-x64.
import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const [binary, target, output] = process.argv.slice(2);
if (!output) {
  console.error("usage: node pack.mjs BINARY TARGET OUTPUT.vsix");
  process.exit(2);
}

const here = import.meta.dirname;
const stage = mkdtempSync(join(tmpdir(), "proofmark-vsix-"));
try {
  await build({
    entryPoints: [join(here, "src/extension.ts")],
    outfile: join(stage, "extension.js"),
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  copyFileSync(join(here, "package.json"), join(stage, "package.json"));
  copyFileSync(join(here, "README.md"), join(stage, "README.md"));
  copyFileSync(join(here, "../../schema/proofmark.schema.json"), join(stage, "proofmark.schema.json"));
  writeFileSync(join(stage, ".vscodeignore"), "");

  const bundled = join(stage, "bin", target.startsWith("win32") ? "proofmark.exe" : "proofmark");
  mkdirSync(join(stage, "bin"));
  copyFileSync(binary, bundled);
  chmodSync(bundled, 0o755);

  await createVSIX({ cwd: stage, packagePath: resolve(output), target, dependencies: false, skipLicense: true, allowMissingRepository: true });
} finally {
  rmSync(stage, { recursive: true, force: true });
}
