#!/usr/bin/env node
import { VERSION } from '../support/package.js';

const args = process.argv.slice(2);

if (args.length === 1 && args[0] === '--version') {
  process.stdout.on('error', () => undefined).write(`${VERSION}\n`);
} else {
  const { runCommandLine } = await import('./run.js');
  await runCommandLine(args);
}
