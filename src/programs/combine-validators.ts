// Several Kattis output validators as one program, which accepts only what all of them accept.

import { commandOf, type Program } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import type { RunLimits } from '../sandbox/run.js';
import { buildScripts, SCRIPTS } from './scripts.js';

const quote = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

export const chainValidators = async (
  runtime: Runtime,
  name: string,
  programs: readonly Program[],
  limits: RunLimits,
): Promise<Program> => {
  const commands = programs.map((program) => commandOf(runtime, program, limits));
  const steps = commands.map(({ env = {}, args }) => {
    const settings = Object.entries(env).map(([key, value]) => `${key}=${quote(value)}`);
    return `${[...settings, ...args.map(quote)].join(' ')} "$@" < "$TMPDIR/output"\ncode=$?; [ $code = 42 ] || exit $code`;
  });
  const script = ['#!/bin/sh', 'cat > "$TMPDIR/output" || exit', ...steps, 'exit 42\n'].join('\n');
  const assets = [{ path: 'run', base64: Buffer.from(script).toString('base64') }];
  const chain = await buildScripts(runtime, { name, language: SCRIPTS, files: [], assets });
  return {
    ...chain,
    system: [...new Set([chain, ...programs].flatMap(({ system }) => system))],
    extras: { ...chain.extras, readable: [chain, ...programs].map(({ directory }) => directory) },
  };
};
