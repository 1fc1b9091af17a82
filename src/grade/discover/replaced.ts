import { extname } from 'node:path';
import type { CountingRule } from '../../model/grade-results.js';
import { AssizeError } from '../../support/errors.js';
import { printableLine } from '../../support/text.js';
import { withoutExtension } from './names.js';
import { uploadIdOf } from './path-info.js';
import type { Program } from './programs.js';

const uploadOf = ({ entryFile }: Program): string => uploadIdOf(entryFile.info);

/** Canvas names a second `sum.py` `sum-1.py`, and a browser `sum (1).py`. Files with other names may well have come together. */
const canvasNameOf = ({ entryFile: { info } }: Program): string => {
  const [name = ''] = info.innerPath;
  return (withoutExtension(name).replace(/(?: ?\(\d+\))?(?:-\d+)?$/, '') + extname(name)).toLowerCase();
};

const requireOrder = (uploaded: readonly Program[]): void => {
  const unordered = uploaded.find(({ entryFile }) => entryFile.info.upload?.order === undefined);
  const other = unordered && uploaded.find((program) => uploadOf(program) !== uploadOf(unordered));
  if (unordered !== undefined && other !== undefined) {
    const paths = printableLine(`"${unordered.entryFile.path}" and "${other.entryFile.path}"`);
    throw new AssizeError(
      'usage',
      `Cannot tell from their dates which of ${paths} is the later attempt. Remove the earlier one, or use --count best.`,
    );
  }
};

/** Of one contestant's programs for one problem, oldest first, those that they replaced by handing in again. */
export const findReplaced = (programs: readonly Program[], rule: CountingRule | undefined): Set<Program> => {
  const uploaded = programs.filter((program) => uploadOf(program) !== '');
  if (rule !== 'best') {
    requireOrder(uploaded);
  }
  const lastUpload = uploaded.map(uploadOf).at(-1);
  const fromCanvas = programs.filter(({ entryFile }) => entryFile.info.uploadNumber !== undefined);
  const lastNumbers = new Map(
    fromCanvas.map((program) => [canvasNameOf(program), program.entryFile.info.uploadNumber]),
  );
  return new Set([
    ...uploaded.filter((program) => uploadOf(program) !== lastUpload),
    ...fromCanvas.filter((program) => program.entryFile.info.uploadNumber !== lastNumbers.get(canvasNameOf(program))),
  ]);
};
