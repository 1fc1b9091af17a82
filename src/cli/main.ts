#!/usr/bin/env node
// Runs the bundled commands with V8's code cache, so that they are not compiled again at each start.
// Node 22 has module.enableCompileCache() for this, but Node 20 does not.
import { readFileSync } from 'node:fs';
import { wrap } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { cacheRoot } from '../support/cache.js';
import { writeAtomically } from '../support/files.js';

/** A hash of commands.cjs, defined by scripts/build.js. V8 does not check that cached code belongs to its source. */
declare const COMMANDS_HASH: string;

const codeCachePath = (): string => join(cacheRoot(), 'code', `${COMMANDS_HASH}-${process.version}-${process.arch}`);

/** A code cache that cannot be read or written only makes the start slower. */
const ignoringErrors = <Result>(action: () => Result): Result | undefined => {
  try {
    return action();
  } catch {
    return undefined;
  }
};

/** V8 does not check cached code for damage either, and crashes on it. So the file ends with a checksum. */
const CHECKSUM_BYTES = 4;

const readCodeCache = (): Buffer | undefined => {
  const bytes = readFileSync(codeCachePath());
  const code = bytes.subarray(0, -CHECKSUM_BYTES);
  return crc32(code) === bytes.readUInt32LE(code.length) ? code : undefined;
};

const writeCodeCache = (code: Buffer): void => {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(code));
  writeAtomically(codeCachePath(), Buffer.concat([code, checksum]));
};

const filename = join(__dirname, 'commands.cjs');
const cachedData = ignoringErrors(readCodeCache);
const script = new Script(wrap(readFileSync(filename, 'utf8')), { filename, cachedData });
const commands = { exports: {} as typeof import('./run.js') };
script.runInThisContext()(commands.exports, require, commands, filename, __dirname);

commands.exports.runCommandLine(process.argv.slice(2)).then(() => {
  if (cachedData === undefined || script.cachedDataRejected) {
    ignoringErrors(() => writeCodeCache(script.createCachedData()));
  }
});
