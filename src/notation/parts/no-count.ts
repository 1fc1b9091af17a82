// Arrays and repeats whose count is not in the input. The count is a field all the same, so it is drawn and shrunk like
// any other. Reading finds it, and writing takes it from the values.

import { itemAt } from '../../support/required.js';
import { counted } from '../../support/units.js';
import { greatest } from '../exact.js';
import type { Field } from '../field.js';
import { writtenFields } from '../layout.js';
import type { Part } from '../notation.js';
import type { Reader } from '../reader.js';
import { variable } from '../syntax/terms.js';
import type { Values } from '../values.js';
import { Writer } from '../writer.js';
import { type RepeatOptions, readRounds, repeat } from './repeat.js';
import { EMPTY_PART, sequence } from './sequence.js';
import { fixedWord, LINE_END, quote } from './words.js';

/** The part that stands before `sized`, whose arrays have `count` items. */
const impliedCount = (count: Field, sized: Part): Part => {
  const [array] = writtenFields(sized);
  return {
    ...EMPTY_PART,
    fields: [count],
    layout: [{ kind: 'integer', field: count, length: undefined, distinct: false, sorted: false, isImplied: true }],
    write(_writer, values) {
      const items = array && values[array.name];
      values[count.name] = Array.isArray(items) ? items.length : (values[count.name] ?? 0);
    },
    draw(sampler, values) {
      const low = greatest(0, count.low.evaluate(values));
      values[count.name] = Number(sampler.integer(count, low, count.high.evaluate(values)));
    },
  };
};

/** `array` has the length `count`, and fills its line but for the last `wordsAfter` words. */
export const uncountedArray = (count: Field, array: Part, wordsAfter: number): Part => ({
  ...sequence([impliedCount(count, array), array]),
  read(reader, values) {
    const length = Math.max(0, reader.countWords() - wordsAfter);
    const min = count.low.evaluate(values);
    const max = count.high.evaluate(values);
    if (length < min || length > max) {
      const field = itemAt(array.fields, 0);
      const bound = length < min ? `at least ${min}` : `at most ${max}`;
      reader.fail(`${reader.label(field)} has ${counted(length, 'element')}, but must have ${bound} (${field.source})`);
    }
    values[count.name] = length;
    array.read(reader, values);
  },
});

/** What follows `until`. */
export interface Until {
  /** The line after the last round. Undefined if the rounds go on to the end of the input. */
  readonly lastLine: string | undefined;
  /** The head of the repeat as written, safe to quote in a message. */
  readonly source: string;
}

const isFinished = (reader: Reader, { lastLine, source }: Until): boolean => {
  if (lastLine !== undefined && reader.atInputEnd()) {
    reader.rejectNext(`another round or the line ${quote(lastLine)} (${source})`);
  }
  return lastLine === undefined ? reader.atInputEnd() : reader.peekLine().trimEnd() === lastLine;
};

const startsWithLine = (body: Part, values: Values, line: string): boolean => {
  const writer = new Writer();
  body.write(writer, { ...values });
  return writer.bytes().toString('utf8', 0, Buffer.byteLength(line) + 1) === `${line}\n`;
};

export const uncountedRepeat = (count: Field, body: Part, until: Until, options: RepeatOptions): Part => {
  const { lastLine, source } = until;
  const refuses = lastLine === undefined ? undefined : (values: Values) => startsWithLine(body, values, lastLine);
  const rounds = repeat(variable(count), body, { ...options, refuses });
  const end = lastLine === undefined ? EMPTY_PART : sequence([fixedWord(lastLine), LINE_END]);
  return {
    ...sequence([impliedCount(count, rounds), rounds, end]),
    read(reader, values) {
      const min = count.low.evaluate(values);
      const max = count.high.evaluate(values);
      const hasRound = (done: number): boolean => {
        const finished = isFinished(reader, until);
        if (finished ? done < min : done >= max) {
          const found = finished
            ? `${counted(done, 'round')}, but there must be at least ${min}`
            : `more than ${counted(done, 'round')}`;
          reader.fail(`found ${found} (${source})`);
        }
        values[count.name] = done;
        return !finished;
      };
      readRounds(reader, values, body, options, hasRound);
      end.read(reader, values);
    },
  };
};
