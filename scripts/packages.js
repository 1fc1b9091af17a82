// Which packages go into the bundles. Any other stays outside, and is loaded by the code that needs it.
import { readFileSync } from 'node:fs';

/** What most commands and tasks load. */
const BUNDLED = ['chalk', 'execa', 'log-update', 'p-limit', 'yaml', 'yargs', 'zod'];

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** For esbuild's `external`. */
export const externalPackages = (alsoBundled = []) =>
  Object.keys(dependencies).filter((name) => ![...BUNDLED, ...alsoBundled].includes(name));

/** For an ES module: bundled CommonJS packages call require() for Node's own modules. */
export const REQUIRE_BANNER = {
  js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
};
