import type { ModuleSpec } from '../../model/program.js';
import { bundleModule } from '../../programs/modules/bundle.js';
import { readAsset } from '../../support/assets.js';
import type * as library from './script-library.js';

const LOADER = `const load = (body) => {
  const loaded = { exports: {} };
  body(loaded, loaded.exports, (name) => (name === 'assize' ? library : require(name)));
  return loaded.exports;
};`;

const loadExpression = (script: string): string => `load((module, exports, require) => {\n${script}})`;

/** One JavaScript program that calls a function of script-library.ts with `text` and the default export of each module. */
export const standaloneScript = async (
  call: Exclude<keyof typeof library, 'AssizeError'>,
  text: string,
  modules: readonly ModuleSpec[] = [],
): Promise<string> => {
  const bundles = await Promise.all(modules.map(({ path }) => bundleModule(path)));
  const args = [JSON.stringify(text), ...bundles.map(({ script }) => `${loadExpression(script)}.default`)];
  return [
    "// Made by assize export. It needs Node 20 or later. The problem's own part is at the end.\n'use strict';",
    LOADER,
    `const library = ${loadExpression(readAsset('export-script-library.cjs'))};`,
    `library.${call}(${args.join(', ')});`,
  ].join('\n\n');
};
