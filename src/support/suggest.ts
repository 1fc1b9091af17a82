/** Edits between two words, where swapping neighbours is one edit. */
const distance = (a: string, b: string): number => {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const above = rows[i - 1]!;
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = swapped ? rows[i - 2]![j - 2]! + 1 : Number.POSITIVE_INFINITY;
      row.push(Math.min(above[j]! + 1, row[j - 1]! + 1, above[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1), swap));
    }
    rows.push(row);
  }
  return rows[a.length]![b.length]!;
};

/** The choice that `word` is most likely a slip for, if any is near. */
export const nearest = (word: string, choices: Iterable<string>): string | undefined => {
  const typed = word.slice(0, 100).toLowerCase();
  let best: string | undefined;
  let least = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const choice of choices) {
    const known = choice.toLowerCase();
    const edits = typed.length >= 3 && known.startsWith(typed) ? 1 : distance(typed, known);
    if (edits < least) {
      [best, least] = [choice, edits];
    }
  }
  return best;
};

/** The sentence that follows "unknown X": a suggestion, or else the choices. */
export const suggest = (word: string, choices: readonly string[]): string => {
  const near = nearest(word, choices);
  return near === undefined ? `Choose from: ${choices.join(', ')}.` : `Did you mean ${near}?`;
};
