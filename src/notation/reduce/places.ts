// The places where a layout occurs in an input, one for each round of the repeats around it.
import type { Layout } from '../layout.js';
import type { Notation } from '../notation.js';
import type { Values } from '../values.js';
import { restoreBounds } from './restore.js';
import { isWithin, rewrite } from './walk.js';

export interface Place<Found extends Layout> {
  readonly layout: Found;
  /** Each name's value in that round. */
  readonly scope: Values;
  /** The whole input, with other values for some of the layout's names in that round. */
  replace(changes: Values): Values | undefined;
}

export const findPlaces = <Found extends Layout>(
  notation: Notation,
  values: Values,
  layouts: readonly Found[],
): Place<Found>[] => {
  const places: Place<Found>[] = [];
  if (layouts.length === 0) {
    return places;
  }
  rewrite(notation, values, (visited, scope, rounds) => {
    const layout = layouts.find((wanted) => wanted === visited);
    if (layout === undefined) {
      return;
    }
    const edit = (changes: Values): Values =>
      rewrite(notation, values, (other, otherScope, otherRounds) => {
        if (other === layout && isWithin(otherRounds, rounds)) {
          Object.assign(otherScope, changes);
        }
      });
    places.push({ layout, scope: { ...scope }, replace: (changes) => restoreBounds(notation, edit(changes)) });
  });
  return places;
};
