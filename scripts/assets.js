// Bundles the code that runs outside Assize's own process. src/support/assets.ts reads the result.
import { existsSync, readdirSync } from 'node:fs';
import { build } from 'esbuild';
import { externalPackages, REQUIRE_BANNER } from './packages.js';

/** Scripts that Node runs by themselves, by the name of their bundle. */
const NODE_SCRIPTS = {
  'export-script-library': 'src/author/export/script-library.ts',
  'module-host': 'src/programs/host/child/main.ts',
};

/** Loading these file by file takes longer than rendering a statement does. */
const STATEMENT_PACKAGES = [
  'hast-util-from-html',
  'hast-util-sanitize',
  'hast-util-to-html',
  'jschardet',
  'markdown-it',
  'markdown-it-footnote',
];

/** Each script or style sheet directly in src/web/ is a bundle of the same name. */
const webEntries = () =>
  (existsSync('src/web') ? readdirSync('src/web') : [])
    .filter((name) => /\.(ts|css)$/.test(name))
    .map((name) => `src/web/${name}`);

/** Each file directly in src/server/tasks/ is a script that the server runs in a child process. */
const taskEntries = () =>
  readdirSync('src/server/tasks')
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `src/server/tasks/${name}`);

export const buildAssets = async (outdir) => {
  const common = { outdir, bundle: true, logLevel: 'warning' };
  await Promise.all([
    build({
      ...common,
      entryPoints: webEntries(),
      target: 'es2022',
      minify: true,
      loader: { '.woff2': 'file', '.woff': 'empty', '.ttf': 'empty' },
      assetNames: 'site-[name]-[hash]',
    }),
    build({
      ...common,
      outdir: `${outdir}/tasks`,
      entryPoints: taskEntries(),
      platform: 'node',
      target: 'node20.19',
      format: 'esm',
      splitting: true,
      external: externalPackages(STATEMENT_PACKAGES),
      banner: REQUIRE_BANNER,
      // A task shares the cache with the server that starts it, so it takes that server's build id.
      define: { SOURCE_HASH: 'process.env.ASSIZE_BUILD_ID' },
    }),
    build({
      ...common,
      entryPoints: NODE_SCRIPTS,
      platform: 'node',
      target: 'node20',
      outExtension: { '.js': '.cjs' },
    }),
  ]);
};
