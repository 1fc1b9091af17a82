import { itemAt } from './required.js';

/** How many insertions, deletions, replacements and swaps of neighbours turn one word into the other. */
const editDistance = (a: string, b: string): number => {
  let twoAbove: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replace = itemAt(above, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const isSwapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = isSwapped ? itemAt(twoAbove, j - 2) + 1 : Number.POSITIVE_INFINITY;
      row.push(Math.min(itemAt(above, j) + 1, itemAt(row, j - 1) + 1, replace, swap));
    }
    twoAbove = above;
    above = row;
  }
  return itemAt(above, b.length);
};

/** The choice that `word` is most likely a typo of, if any is close enough. */
export const nearest = (word: string, choices: Iterable<string>): string | undefined => {
  const typed = word.slice(0, 100).toLowerCase();
  let best: string | undefined;
  let fewestEdits = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const choice of choices) {
    const known = choice.toLowerCase();
    const edits = typed.length >= 3 && known.startsWith(typed) ? 1 : editDistance(typed, known);
    if (edits < fewestEdits) {
      best = choice;
      fewestEdits = edits;
    }
  }
  return best;
};

/** The sentence that follows "unknown X": a suggestion, or else the choices. */
export const suggest = (word: string, choices: readonly string[]): string => {
  const near = nearest(word, choices);
  return near === undefined ? `Choose from: ${choices.join(', ')}.` : `Did you mean ${near}?`;
};
