// Usage: node scripts/build.js [folder]. Bundling spares every start of the command hundreds of file reads.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const outdir = process.argv[2] ?? 'dist';

// Covers the code that decides what a test holds.
const hash = createHash('sha256');
for (const file of readdirSync('src', { recursive: true }).sort()) {
  if (/^(input|problem)\/.*\.ts$/.test(file)) {
    hash.update(readFileSync(`src/${file}`));
  }
}

// Exported programs carry this, and an installed package has no sources to bundle it from.
const kit = await build({
  entryPoints: ['src/author/export/kit.ts'],
  bundle: true,
  write: false,
  platform: 'node',
  target: 'node20',
});

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: { assize: 'src/cli/main.ts', index: 'src/index.ts' },
  outdir,
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  define: { SOURCE_HASH: JSON.stringify(hash.digest('hex')), EXPORT_KIT: JSON.stringify(kit.outputFiles[0].text) },
  external: ['esbuild'],
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  logLevel: 'warning',
});
