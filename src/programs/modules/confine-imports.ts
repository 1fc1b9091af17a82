// esbuild runs outside the sandbox. For an untrusted module it gets each file from this plugin, under a namespace of its
// own. It then opens no source map that a comment names, and expands no pattern such as require(`../${name}`).

import { isBuiltin } from 'node:module';
import { dirname, resolve } from 'node:path';
import type { Plugin } from 'esbuild';
import { decodeText } from '../../support/decode.js';
import { isWithin, readBounded } from '../../support/files.js';
import { formatSize, MIB } from '../../support/units.js';

/** esbuild puts it before each file's path. */
export const NAMESPACE = 'upload';

/** For a module with all that it imports. esbuild needs many times as much memory. */
const MAX_BYTES = 16 * MIB;

/** Marks the plugin's own questions to esbuild. */
const OWN = Symbol();

export const confineImports = (folder: string): Plugin => ({
  name: 'confine-imports',
  setup(build) {
    let bytes = 0;
    build.onResolve({ filter: /^/ }, async ({ path: name, importer, kind, pluginData }) => {
      if (pluginData === OWN) {
        return undefined;
      }
      if (name === 'assize' || isBuiltin(name)) {
        return { external: true };
      }
      const resolveDir = dirname(importer || name);
      const found = isWithin(resolve(resolveDir, name), folder)
        ? await build.resolve(name, { resolveDir, kind, pluginData: OWN })
        : undefined;
      return found !== undefined && isWithin(found.path, folder)
        ? { path: found.path, namespace: NAMESPACE }
        : { errors: [{ text: `The import "${name}" is not in the package` }] };
    });
    build.onLoad({ filter: /^/ }, ({ path }) => {
      const content = readBounded(path, MAX_BYTES, 'problem');
      bytes += content.length;
      return bytes > MAX_BYTES
        ? { errors: [{ text: `The module and its imports are larger than ${formatSize(MAX_BYTES)}` }] }
        : { contents: decodeText(content), loader: /\.m?ts$/i.test(path) ? 'ts' : 'default' };
    });
  },
});
