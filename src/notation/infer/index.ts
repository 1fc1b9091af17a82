// Infers a notation from inputs: a shape from a sample, then bounds and structure from them all, then a check of each.
import { isUtf8 } from 'node:buffer';
import { printableLine } from '../../support/text.js';
import { counted, MIB } from '../../support/units.js';
import { MAX_NOTATION_LENGTH } from '../limits.js';
import { Checker } from './check.js';
import { chooseShape, describeMisfit, type NearMiss, type ShapeChoice } from './choose-shape.js';
import { typeIn, type ValueType } from './fields/columns.js';
import { Findings } from './fields/findings.js';
import { type Model, modelOf } from './fields/model.js';
import { Table } from './fields/table.js';
import { listGuesses } from './guesses.js';
import { Lines } from './lines.js';
import type { Item } from './shape/shape.js';

/** An input is read each time that it is needed, so that only a few are in memory at once. */
export interface NamedInput {
  readonly name: string;
  /** In bytes, roughly. */
  readonly size: number;
  /** Its bytes, with LF line ends and no byte order mark. */
  read(): Buffer;
}

export interface Inference {
  /** Accepts every input, and has `guesses` and `notes` as comments. Undefined if none was found. */
  readonly notation: string | undefined;
  /** What the inputs give too little evidence for. */
  readonly guesses: string[];
  readonly notes: string[];
  /** Why there is no notation. Empty if there is one. */
  readonly message: string;
}

const MAX_SAMPLE_INPUTS = 24;
const MAX_SAMPLE_BYTES = 2 * MIB;
/** How many times an input that does not fit is added to the sample. */
const MAX_SEARCHES = 6;

const linesOf = ({ name, read }: NamedInput): Lines => new Lines(name, read());

/** Inputs of all sizes, as far as the limit on bytes allows. `inputs` are in order of size. */
const sampleOf = (inputs: readonly NamedInput[]): NamedInput[] => {
  const light = inputs.filter(({ size }, index) => size <= MAX_SAMPLE_BYTES / 2 || index === 0);
  const step = Math.max(1, light.length / MAX_SAMPLE_INPUTS);
  const spread = light.filter((_, index) => index % step < 1);
  const bytesUpTo = (index: number): number => spread.slice(0, index + 1).reduce((sum, { size }) => sum + size, 0);
  const sample = spread.filter((_, index) => bytesUpTo(index) <= MAX_SAMPLE_BYTES || index === 0);
  // One or two small inputs leave too many shapes open.
  return sample.length < 3
    ? inputs.slice(0, 3).filter((input, index) => index === 0 || input.size <= 16 * MIB)
    : sample;
};

/** Widens `types` to hold the table's values, and returns whether they did already. */
const fitTypes = (types: Map<Item, ValueType>, table: Table): boolean => {
  const changed = [...types].filter(([item, type]) => types.set(item, typeIn(table, item, type)).get(item) !== type);
  return changed.length === 0;
};

/** What all the inputs show, or the first that does not have the model's shape. */
const study = (model: Model, sample: readonly Lines[], inputs: Iterable<() => Lines>): Findings | Lines => {
  const types = new Map([...model.fields.keys()].map((item): [Item, ValueType] => [item, 'integer']));
  for (const lines of sample) {
    fitTypes(types, new Table(model, lines));
  }
  for (;;) {
    const findings = new Findings(model, types);
    let areTypesRight = true;
    for (const open of inputs) {
      const table = new Table(model, open());
      if (!table.fits) {
        return table.lines;
      }
      areTypesRight = fitTypes(types, table) && areTypesRight;
      if (areTypesRight) {
        findings.observe(table);
      }
    }
    if (areTypesRight) {
      return findings;
    }
  }
};

const failure = (message: string): Inference => ({ notation: undefined, guesses: [], notes: [], message });

const describeNearMiss = ({ shape, fitting, misfit }: NearMiss): string => {
  const findings = study(
    modelOf(shape),
    fitting,
    fitting.map((lines) => () => lines),
  );
  const checker = findings instanceof Findings ? new Checker(findings) : undefined;
  const candidate = checker?.draft.text
    .split('\n')
    .map((line) => line.trim())
    .join('; ');
  return `No notation fits every test. The best candidate fits ${fitting[0]?.name}${fitting.length > 1 ? ' and others' : ''}, but ${misfit}. The candidate: ${candidate}`;
};

const aboutUntidy = ([first, ...others]: readonly string[]): string[] => {
  const subject = others.length === 0 ? `${first} has` : `${first} and ${counted(others.length, 'other test')} have`;
  return first === undefined
    ? []
    : [`${subject} extra blanks or blank lines, which are ignored here but are not valid input.`];
};

const conclude = (findings: Findings, choice: ShapeChoice, inputs: readonly NamedInput[]): Inference => {
  const checker = new Checker(findings);
  const mistake = checker.checkSyntax();
  if (mistake !== undefined) {
    return failure(`The tests have a shape that the notation cannot state. ${mistake}`);
  }
  const generates = checker.checkGeneration();
  for (const { name, read } of inputs) {
    const fault = checker.checkInput(name, read());
    if (fault !== undefined) {
      return failure(`No notation fits every test. The best candidate does not accept ${name}: ${fault}.`);
    }
  }
  const { text, claims } = checker.draft;
  const guesses = listGuesses(claims, choice, inputs.length).map(printableLine);
  const notes = [
    ...aboutUntidy(checker.untidy),
    ...(generates ? [] : ['No input could be generated from this notation. Tighten its bounds.']),
  ].map(printableLine);
  const commented = [text, ...[...guesses, ...notes].map((sentence) => `# ${sentence}`)].join('\n');
  return { notation: commented.length <= MAX_NOTATION_LENGTH ? commented : text, guesses, notes, message: '' };
};

const isText = ({ bytes }: Lines): boolean => !bytes.includes(0) && isUtf8(bytes);

export const inferNotation = (unsorted: readonly NamedInput[]): Inference => {
  const inputs = unsorted.toSorted((a, b) => a.size - b.size);
  const sample = sampleOf(inputs).map(linesOf);
  const all = inputs.map((input) => (): Lines => linesOf(input));
  for (let searches = 1; ; searches++) {
    const binary = sample.find((lines) => !isText(lines));
    if (binary !== undefined) {
      return failure(`${binary.name} is not text in UTF-8, so no notation describes it.`);
    }
    if (sample.every(({ count }) => count === 0)) {
      const filled = inputs.find((input) => linesOf(input).count > 0);
      if (filled === undefined) {
        return failure('No test has any input, so there is nothing to describe.');
      }
      sample.push(linesOf(filled));
      continue;
    }
    const choice = chooseShape(sample);
    if (choice.shape === undefined) {
      return failure(
        choice.nearMiss === undefined
          ? `No notation fits the tests: no shape was found for ${sample[0]?.name}, from line 1 on.`
          : describeNearMiss(choice.nearMiss),
      );
    }
    const result = study(modelOf(choice.shape), sample, all);
    if (result instanceof Findings) {
      return conclude(result, choice, inputs);
    }
    if (searches === MAX_SEARCHES) {
      return failure(
        describeNearMiss({ shape: choice.shape, fitting: sample, misfit: describeMisfit(choice.shape, result) }),
      );
    }
    sample.push(result);
  }
};
