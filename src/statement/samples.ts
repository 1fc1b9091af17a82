import { statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Element } from 'hast';
import { readTextFile } from '../formats/text-file.js';
import type { Sample } from '../model/problem.js';
import type { InteractionSample } from '../model/statement.js';
import { printable } from '../support/text.js';
import { formatSize } from '../support/units.js';
import type { StatementFiles } from './files.js';
import { type Content, classed, element, hasClass, MARKS, replaceElements, textOf } from './tree.js';

const MAX_SHOWN_BYTES = 20_000;

export interface SampleSetup {
  samples: readonly (Sample | InteractionSample)[];
  files: StatementFiles;
  /** For a function exercise: the sample as a call, if it is short. */
  describeCall(sample: { input: string; answer: string }): string | undefined;
  warn(message: string): void;
}

const panel = (title: string, body: Content): Element => element('figure', {}, element('figcaption', {}, title), body);

// In `code`, since a browser drops a line break that directly follows `<pre>`.
const textPanel = (title: string, content: string): Element =>
  panel(title, element('pre', {}, element('code', {}, printable(content))));

const readIfShort = (path: string): string | undefined =>
  statSync(path).size <= MAX_SHOWN_BYTES ? readTextFile(path) : undefined;

const downloadPanel = (title: string, path: string, name: string, files: StatementFiles): Element =>
  panel(
    title,
    element('a', { href: files.serve(path, name) }, `Download ${name} (${formatSize(statSync(path).size)})`),
  );

const SPEAKERS = new Map([
  ['<', { title: 'Read', className: 'read' }],
  ['>', { title: 'Write', className: 'write' }],
]);

/** Lines in a row from one side make one turn. A line with no mark belongs to the turn before it. */
const turnsOf = (pass: string): Element[] => {
  const turns: { mark: string; lines: string[] }[] = [];
  for (const line of pass.replace(/\n+$/, '').split('\n')) {
    const isMarked = SPEAKERS.has(line.charAt(0));
    const mark = isMarked ? line.charAt(0) : (turns.at(-1)?.mark ?? '<');
    if (turns.at(-1)?.mark !== mark) {
      turns.push({ mark, lines: [] });
    }
    turns.at(-1)?.lines.push(isMarked ? line.slice(1) : line);
  }
  return turns.map(({ mark, lines }) => {
    const { title = '', className = '' } = SPEAKERS.get(mark) ?? {};
    return { ...textPanel(title, `${lines.join('\n')}\n`), properties: { className: [className] } };
  });
};

const dialogue = (interaction: string): Element => {
  const passes = interaction.split(/^---[ \t]*(?:\n|$)/m).filter((pass) => pass.trim() !== '');
  const parts = passes.flatMap((pass, index) => [
    ...(passes.length > 1 ? [classed('p', 'pass', `Pass ${index + 1}`)] : []),
    ...turnsOf(pass),
  ]);
  return classed('div', 'dialogue', ...parts);
};

const sideBySide = (...panels: Element[]): Element => classed('div', 'panels', ...panels);

const bodyOf = (sample: Sample | InteractionSample, { files, describeCall }: SampleSetup): Element => {
  const name = basename(sample.name);
  if ('interactionPath' in sample) {
    const interaction = readIfShort(sample.interactionPath);
    return interaction === undefined
      ? downloadPanel('Interaction', sample.interactionPath, `${name}.interaction`, files)
      : dialogue(interaction);
  }
  const [input, answer] = [sample.inputPath, sample.answerPath].map(readIfShort);
  const call = input === undefined || answer === undefined ? undefined : describeCall({ input, answer });
  if (call !== undefined) {
    return sideBySide(textPanel('Call', call));
  }
  return sideBySide(
    input === undefined ? downloadPanel('Input', sample.inputPath, `${name}.in`, files) : textPanel('Input', input),
    answer === undefined
      ? downloadPanel('Output', sample.answerPath, `${name}.ans`, files)
      : textPanel('Output', answer),
  );
};

const wordsOf = (input: string): string => input.trim().split(/\s+/).join(' ');

/** Puts the samples where the statement asks for them, and the rest at its end. */
export const placeSamples = (nodes: readonly Content[], setup: SampleSetup): Content[] => {
  let waiting = [...setup.samples];
  let count = 0;
  const titled = (body: Element): Element => {
    count += 1;
    const title = element('h2', {}, `Sample ${count}`);
    return element('div', { className: ['sample'], lang: 'en', dir: 'ltr' }, title, body);
  };
  const take = (most: number): Element[] => waiting.splice(0, most).map((sample) => titled(bodyOf(sample, setup)));

  const placed = replaceElements(nodes, (node) => {
    if (hasClass(node, MARKS.ownSample)) {
      const [input = '', output = ''] = node.children.map(textOf);
      const isSame = (sample: Sample | InteractionSample): boolean =>
        'inputPath' in sample && wordsOf(readIfShort(sample.inputPath) ?? '') === wordsOf(input);
      waiting = waiting.filter((sample) => !isSame(sample));
      return titled(sideBySide(textPanel('Input', input), textPanel('Output', output)));
    }
    if (hasClass(node, MARKS.nextSample)) {
      if (waiting.length === 0) {
        setup.warn('It asks for the next sample when none is left. Add the sample, or remove the request.');
      }
      return take(1);
    }
    return hasClass(node, MARKS.remainingSamples) ? take(waiting.length) : undefined;
  });
  return [...placed, ...take(waiting.length)];
};
