import type { SavedProblem } from '../../contestant/companion/save-problem.js';
import { printableLine } from '../../support/text.js';
import { counted } from '../../support/units.js';
import { indent, wrap } from './layout.js';
import type { Style } from './style.js';

/** `count` is the problem's place in its contest, like "2/6", or is empty. */
export const renderReceived = (problem: SavedProblem, count: string, { paint, width }: Style): string[] => {
  const { file, folder, source, samples, notes, isNew } = problem;
  const facts = [
    counted(samples, 'sample'),
    file.limits?.time,
    file.limits?.memory,
    file.files?.input,
    file.files?.output,
  ];
  const heading = [paint.green.bold(isNew ? 'Received' : 'Received again'), count, paint.bold(file.title)];
  return [
    heading.filter(Boolean).join(' '),
    ...indent([
      paint.dim(facts.filter(Boolean).join(', ')),
      source === undefined ? `Save a source in ${printableLine(folder)}/` : `Edit ${printableLine(source)}`,
      ...notes.flatMap((note) => wrap(note, width - 2)).map((line) => paint.yellow(line)),
    ]),
  ];
};

/** A command that is too wide for one line is continued after each of its `parts`, and can still be pasted. */
export const renderStressAdvice = (
  parts: readonly string[],
  hasBruteForce: boolean,
  { paint, width }: Style,
): string[] => {
  const command = parts.join(parts.join(' ').length + 2 <= width ? ' ' : ' \\\n  ');
  return [
    hasBruteForce ? 'To look for a counterexample, run:' : 'To look for a counterexample, write a brute force and run:',
    ...indent(command.split('\n').map((line) => paint.cyan(printableLine(line)))),
  ];
};
