import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { ROOT, timed } from './tools.js';

export const LAST_RELEASE = 'aff9f84';

/** Builds a git revision with its own dependencies. Resolves to a function like `assize`, with a separate cache. */
export const buildBaseline = async (revision) => {
  const { failed } = await execa({ reject: false })`git rev-parse --verify --end-of-options ${revision}^{commit}`;
  if (failed) {
    console.error(`Git has no commit ${revision} here. Fetch the whole history, or name another with --baseline.`);
    process.exit(2);
  }
  console.error(`Building ${revision}`);
  const cwd = join(ROOT, 'baseline');
  mkdirSync(cwd);
  await execa({ buffer: false })`git archive ${revision}`.pipe({ cwd })`tar -x`;
  await execa({ cwd })`npm ci --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund`;
  await execa({ cwd })`npm run build`;
  const env = { ...process.env, ASSIZE_CACHE_DIR: join(ROOT, 'baseline-cache') };
  return (args) => timed(process.execPath, [join(cwd, 'dist/assize.cjs'), ...args], { env });
};
