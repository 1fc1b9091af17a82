// How the sandbox starts the module host.
import { dirname, join } from 'node:path';
import type { Sandbox } from '../../sandbox/sandbox.js';
import type { ServiceRequest } from '../../sandbox/service.js';
import { ASSETS_FOLDER } from '../../support/assets.js';
import { GIB, KIB, MIB } from '../../support/units.js';
import type { Setup } from './protocol.js';

/** Eight times Node's default. With much more, an endless recursion would be slow to fail. */
const STACK_BYTES = 8 * MIB;

/** The judge times each call, so the process as a whole has no time limit to speak of. */
const YEAR_MS = 365 * 24 * 3_600_000;

/** Node, and the libraries that it may be linked with. */
const NODE_PATHS = [
  process.execPath,
  join(dirname(dirname(process.execPath)), 'lib'),
  '/lib',
  '/lib64',
  '/usr/lib',
  '/usr/lib64',
  '/usr/share/nodejs',
  '/etc/ld.so.cache',
  '/nix/store',
];

const judgeEnvironment = (): Record<string, string> =>
  Object.fromEntries(Object.entries(process.env).filter((entry): entry is [string, string] => entry[1] !== undefined));

export const hostCommand = (sandbox: Sandbox, setup: Setup): ServiceRequest => {
  const { confined, memoryBytes } = setup;
  const script = join(ASSETS_FOLDER, 'module-host.cjs');
  const stackBytes = Math.min(STACK_BYTES, sandbox.machine.maxStackBytes / 2);
  const common = {
    args: [
      process.execPath,
      `--stack-size=${Math.floor(stackBytes / KIB)}`,
      // Near this size the engine collects garbage eagerly, so that garbage does not count against the limit.
      `--max-old-space-size=${Math.floor((0.9 * memoryBytes) / MIB)}`,
      script,
    ],
    stdin: Buffer.from(JSON.stringify(setup)),
    system: NODE_PATHS,
    readable: [script],
    limits: { cpuMs: YEAR_MS, wallMs: YEAR_MS, memoryBytes, outputBytes: confined ? MIB : GIB },
  };
  return confined
    ? { ...common, service: 'confined', env: { OPENSSL_CONF: '/dev/null' } }
    : { ...common, service: 'trusted', env: judgeEnvironment(), cwd: process.cwd() };
};
