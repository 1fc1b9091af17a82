// Usage: node scripts/build.js [folder]. Bundling spares every start of the command hundreds of file reads.
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { buildAssets } from './assets.js';
import { externalPackages, REQUIRE_BANNER } from './packages.js';
import { hashFiles, sourceHash } from './source-hash.js';

const outdir = process.argv[2] ?? 'dist';

const common = {
  outdir,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  external: externalPackages(),
  logLevel: 'warning',
};
const define = { SOURCE_HASH: JSON.stringify(sourceHash()) };

rmSync(outdir, { recursive: true, force: true });
await buildAssets(`${outdir}/assets`);
await build({
  ...common,
  entryPoints: ['src/index.ts'],
  chunkNames: 'chunks/[name]-[hash]',
  splitting: true,
  format: 'esm',
  define,
  banner: REQUIRE_BANNER,
});

// The command is CommonJS, since only that can use V8's code cache on Node 20: see src/cli/main.ts.
const commonJs = { ...common, format: 'cjs', outExtension: { '.js': '.cjs' }, supported: { 'dynamic-import': false } };
await build({
  ...commonJs,
  entryPoints: { commands: 'src/cli/run.ts' },
  define: { ...define, 'import.meta.url': 'BUNDLE_URL', 'import.meta.resolve': 'undefined' },
  banner: { js: "'use strict'; const BUNDLE_URL = require('node:url').pathToFileURL(__filename).href;" },
});
await build({
  ...commonJs,
  entryPoints: { assize: 'src/cli/main.ts' },
  define: { COMMANDS_HASH: JSON.stringify(hashFiles([`${outdir}/commands.cjs`])) },
});
