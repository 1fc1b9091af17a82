import { join } from 'node:path';
import type { BundledModule } from '../../programs/modules/bundle.js';
import { PACKAGE_ROOT } from '../../support/package.js';
import type * as kit from './kit.js';

/** The build defines it as kit.ts, bundled, since an installed package has no sources. */
declare const EXPORT_KIT: string | undefined;

const kitScript = async (): Promise<string> => {
  if (typeof EXPORT_KIT === 'string') {
    return EXPORT_KIT;
  }
  const { build } = await import('esbuild');
  const entryPoints = [join(PACKAGE_ROOT, 'src/author/export/kit.ts')];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, platform: 'node', target: 'node20' });
  return outputFiles[0]!.text;
};

const LOADER = `const load = (body) => {
  const loaded = { exports: {} };
  body(loaded, loaded.exports, (name) => (name === 'assize' ? kit : require(name)));
  return loaded.exports;
};`;

const loaded = (script: string): string => `load((module, exports, require) => {\n${script}})`;

/** One JavaScript program that calls a function of the kit with `text` and the default export of each module. */
export const standalone = async (
  call: Exclude<keyof typeof kit, 'AssizeError'>,
  text: string,
  modules: readonly BundledModule[] = [],
): Promise<string> => {
  const args = [JSON.stringify(text), ...modules.map(({ script }) => `${loaded(script)}.default`)];
  return [
    "// Made by assize export. It needs Node 20 or later. The problem's own part is at the end.\n'use strict';",
    LOADER,
    `const kit = ${loaded(await kitScript())};`,
    `kit.${call}(${args.join(', ')});`,
  ].join('\n\n');
};
