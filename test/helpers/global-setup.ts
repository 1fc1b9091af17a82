import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { buildAssets } from '../../scripts/assets.js';

/** Gives the run its own cache, config, temporary folder and place for a build, and removes them afterwards. */
export default async () => {
  await buildAssets('dist/assets');
  const root = mkdtempSync(join(tmpdir(), 'assize-test-'));
  const build = resolve('node_modules/.cache', `assize-test-${process.pid}`);
  Object.assign(process.env, {
    ASSIZE_CACHE_DIR: join(root, 'cache'),
    XDG_CONFIG_HOME: join(root, 'config'),
    ASSIZE_CONFIG: '',
    ASSIZE_TEST_ROOT: root,
    ASSIZE_TEST_BUILD: build,
  });
  // Loading extra certificates doubles the time that Node takes to start, and only `npm install` needs them.
  process.env.ASSIZE_TEST_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS ?? '';
  delete process.env.NODE_EXTRA_CA_CERTS;
  return () => {
    rmSync(root, { recursive: true, force: true });
    rmSync(build, { recursive: true, force: true });
  };
};
