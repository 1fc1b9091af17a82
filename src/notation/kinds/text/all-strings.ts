// The strings over an alphabet within a field's lengths, for drawing ones that are distinct.
import { itemAt } from '../../../support/required.js';
import type { Field } from '../../field.js';
import { MAX_GENERATED } from '../../limits.js';
import type { Choices } from '../../parts/ordered-values.js';
import type { Values } from '../../values.js';
import { spell } from './letters.js';

/** How much longer than a string that was taken its replacement may be. */
const MAX_GROWTH = 2;

export type StringChoices = Required<Omit<Choices, 'keyOf'>>;

export const allStrings = (field: Field, alphabet: readonly string[]): StringChoices => {
  const minLength = (values: Values): number => Math.max(0, Number(field.low.evaluate(values)));
  const maxLength = (values: Values): number => Number(field.high.evaluate(values));
  const last = alphabet.length - 1;
  return {
    count(values) {
      const min = minLength(values);
      const max = maxLength(values);
      const size = alphabet.length;
      return size === 1 ? max - min + 1 : (size ** Math.min(64, max + 1) - size ** Math.min(32, min)) / (size - 1);
    },
    drawOther(random, values, taken) {
      const { length } = [...(taken as string)];
      const longest = Math.min(length + MAX_GROWTH, maxLength(values));
      return spell(random.ints(random.int(length, Math.max(length, longest)), 0, last), alphabet);
    },
    *list(values) {
      const longest = Math.min(maxLength(values), MAX_GENERATED);
      for (let length = minLength(values); length <= longest; length++) {
        const letters = new Array<number>(length).fill(0);
        for (let place = 0; place >= 0; ) {
          yield spell(letters, alphabet);
          place = letters.findLastIndex((letter) => letter < last);
          if (place >= 0) {
            letters.fill(0, place + 1)[place] = itemAt(letters, place) + 1;
          }
        }
      }
    },
  };
};
