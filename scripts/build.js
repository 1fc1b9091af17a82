// Usage: node scripts/build.js [folder]. Bundling spares every start of the command hundreds of file reads.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { buildAssets } from './assets.js';

const outdir = process.argv[2] ?? 'dist';

// What most commands load. Any other package stays outside, and is loaded by the command that needs it.
const BUNDLED = ['chalk', 'execa', 'log-update', 'p-limit', 'yaml', 'yargs', 'yargs-parser', 'zod'];
const { dependencies, version } = JSON.parse(readFileSync('package.json', 'utf8'));

const hashOf = (pattern) => {
  const files = readdirSync('src', { recursive: true }).filter((file) => pattern.test(file));
  return files
    .sort()
    .reduce((hash, file) => hash.update(readFileSync(`src/${file}`)), createHash('sha256'))
    .digest('hex');
};

const common = {
  outdir,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  logLevel: 'warning',
};
const define = {
  // Covers the code that decides what a problem.yaml means and what a test holds.
  SOURCE_HASH: JSON.stringify(hashOf(/^(notation|formats|testset|programs|support)\/.*\.ts$/)),
};

rmSync(outdir, { recursive: true, force: true });
await buildAssets(`${outdir}/assets`);
await build({
  ...common,
  entryPoints: ['src/index.ts'],
  chunkNames: 'chunks/[name]-[hash]',
  splitting: true,
  format: 'esm',
  define,
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
});

// The command is CommonJS, since only that can start from the engine's code cache on Node 20: see src/cli/main.ts.
const commonJs = { ...common, format: 'cjs', outExtension: { '.js': '.cjs' }, supported: { 'dynamic-import': false } };
const commands = await build({
  ...commonJs,
  entryPoints: { commands: 'src/cli/run.ts' },
  write: false,
  minifyWhitespace: true,
  define: { ...define, 'import.meta.url': 'OWN_URL', 'import.meta.resolve': 'undefined' },
  banner: {
    js: "(function (module, require, __filename) { 'use strict'; const OWN_URL = require('node:url').pathToFileURL(__filename).href;",
  },
  footer: { js: '})' },
});
// ASCII needs no decoding at each start. esbuild has escaped all but the letters in regular expressions.
const ascii = commands.outputFiles[0].text.replace(
  /[\u0080-\uffff]/g,
  (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`,
);
writeFileSync(`${outdir}/commands.cjs`, ascii);
const commandsHash = createHash('sha256').update(ascii).digest('hex').slice(0, 32);
await build({
  ...commonJs,
  entryPoints: { assize: 'src/cli/main.ts' },
  define: { COMMANDS_HASH: JSON.stringify(commandsHash), PACKAGE_VERSION: JSON.stringify(version) },
});
