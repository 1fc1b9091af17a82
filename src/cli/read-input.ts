import { createReadStream } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { MAX_TEST_BYTES } from '../model/test-plan.js';
import { AssizeError, fileError } from '../support/errors.js';
import { formatSize } from '../support/units.js';
import type { Context } from './command.js';

/** Reads a file or a pipe to its end. With no path, or with `-`, reads standard input. */
export const readInput = async (path: string | undefined, { signal, progress, log }: Context): Promise<Buffer> => {
  const isStandard = path === undefined || path === '-';
  const name = isStandard ? 'standard input' : path;
  progress.reset();
  if (isStandard && process.stdin.isTTY) {
    log('Type or paste the input, then press Ctrl-D on a new line. Or give --input FILE.');
  }
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of addAbortSignal(signal, isStandard ? process.stdin : createReadStream(path))) {
      size += chunk.length;
      if (size > MAX_TEST_BYTES) {
        throw new AssizeError(
          'usage',
          `The input in ${name} is over the limit of ${formatSize(MAX_TEST_BYTES)}. Give a smaller one.`,
        );
      }
      chunks.push(chunk);
    }
  } catch (error) {
    throw fileError('usage', 'read', name, error);
  }
  return Buffer.concat(chunks);
};
