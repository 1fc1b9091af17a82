// What the document classes of contests add: Kattis's problemset, BAPCtools' bapc, olymp (Polygon and CMS) and sinol.
import { basename } from 'node:path';
import { readTextFile } from '../../formats/text-file.js';
import { translateHeading } from '../languages.js';
import { type Content, classed, element, gap, MARKS, text } from '../tree.js';
import { block, PARAGRAPH_BREAK } from './blocks.js';
import { type Converter, forEach, fromTable, type Handlers } from './converter.js';
import type { Token } from './tokens.js';

const heading = (name: string, { source }: Converter): Content =>
  element('h2', {}, translateHeading(name, source.language));

const ownSample = (...texts: string[]): Content =>
  classed('div', MARKS.ownSample, ...texts.map((content) => element('pre', {}, content)));

/** Files that are not among the statement's are taken to be the problem's next sample. */
const sampleInFiles = (inputName: string, outputName: string, { source }: Converter): Content => {
  const [input, output] = [inputName, outputName].map((name) => source.files.find(name));
  return input === undefined || output === undefined
    ? classed('div', MARKS.nextSample)
    : ownSample(readTextFile(input), readTextFile(output));
};

const HEADINGS = {
  InputFile: 'Input',
  OutputFile: 'Output',
  Interaction: 'Interaction',
  'Scoring Subtasks': 'Scoring',
  'Note Notes': 'Note',
  'Explanation Explanations': 'Explanation',
  Constraints: 'Constraints',
  Implementation: 'Implementation',
};

export const CONTEST_COMMANDS: Handlers = {
  ...fromTable(HEADINGS, (name) => (_, converter) => heading(name, converter)),
  // Each sample has a heading of its own.
  ...forEach('Example Examples', () => PARAGRAPH_BREAK),
  problemname: (reader, { convert }) =>
    Array.isArray(reader.peek()) ? block('h1', {}, convert(reader.argument())) : [],
  problemyamlname: (_, { source }) => text(source.title),
  timelimit: (_, { source }) => text(String(source.timeLimitMs / 1000)),
  // One that problem.yaml has is expanded by now.
  constant: (reader) => gap(`\\constant{${reader.word()}}`),
  // The header of a Sinol statement.
  ...forEach('id signature konkurs etap day RAM iomode history', (reader) => {
    reader.argument();
    return [];
  }),
  nextsample: () => classed('div', MARKS.nextSample),
  ...forEach('remainingsamples makeexample makecompactexample makestandardexample', () =>
    classed('div', MARKS.remainingSamples),
  ),
  // These name a sample by a path from the contest's folder. Some are kept beside the statement.
  ...forEach('includesample displaysample displaysampleinteraction', (reader, converter) => {
    const name = basename(reader.word());
    return sampleInFiles(`${name}.in`, `${name}.ans`, converter);
  }),
  exmp: (reader, { convert }) => {
    const sides = [reader.argument(), reader.argument()];
    const plainText = ([token, ...rest]: Token[]): string | undefined =>
      rest.length === 0 && typeof token === 'object' && 'text' in token ? token.text : undefined;
    const [input, output] = sides.map(plainText);
    return input === undefined || output === undefined
      ? sides.map((side) => block('blockquote', {}, convert(side)))
      : ownSample(input, output);
  },
  exmpfile: (reader, converter) => sampleInFiles(reader.word(), reader.word(), converter),
};

export const CONTEST_ENVIRONMENTS: Handlers = {
  ...Object.fromEntries(
    ['Input', 'Output', 'Interaction', 'Explanation'].map((name): [string, Handlers[string]] => [
      name,
      (reader, converter) => [heading(name, converter), ...converter.convert(reader.rest()), PARAGRAPH_BREAK],
    ]),
  ),
  ...forEach('example examplewide', (reader, { convert }) => convert(reader.rest())),
  problem: (reader, { convert }) => {
    const title = block('h1', {}, convert(reader.argument()));
    // The files and the limits, which the page shows.
    reader.skip('mmm');
    reader.skipSpaces();
    reader.skip(Array.isArray(reader.peek()) ? 'm' : '');
    return [title, ...convert(reader.rest())];
  },
};
