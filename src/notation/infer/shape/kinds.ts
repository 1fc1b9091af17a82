// The kinds of line that fit some lines, by the word that each starts with.
import { groupBy } from '../../../support/group-by.js';
import { bitsOfLength, COST } from './costs.js';
import { MAX_WORD_LENGTH } from './match.js';
import { findRows } from './rows.js';
import { type Costed, type Cursor, hasOpenLines, type Kinds, type Row, type Scope } from './shape.js';

const MAX_KINDS = 16;
/** A number that starts a kind of line is below this. */
const MAX_KIND_NUMBER = 20;

/** The word that starts the cursor's line, if it could name a kind of line. */
const kindWordAt = ({ lines, line }: Cursor): string | undefined => {
  const token = lines.firstToken(line);
  if (lines.width(line) === 0 || lines.length(token) > MAX_WORD_LENGTH) {
    return undefined;
  }
  const word = lines.word(token);
  if (lines.separators?.signs.includes(word)) {
    return undefined;
  }
  return (lines.isNumeric(token) ? Math.abs(lines.integer(token)) < MAX_KIND_NUMBER : !/["'\ufffd]/.test(word))
    ? word
    : undefined;
};

/** The kinds of line that the cursors are on, together with those that are `known`. */
export const findKinds = (cursors: readonly Cursor[], scope: Scope, known?: Kinds): Costed<Kinds> | undefined => {
  const byWord = groupBy(cursors, (cursor) => kindWordAt(cursor) ?? '');
  const rows = new Map(known?.rows);
  if (byWord.has('') || byWord.size + rows.size > MAX_KINDS) {
    return undefined;
  }
  let cost = known === undefined ? COST.kinds : 0;
  for (const [word, group] of byWord) {
    const openBits = group.reduce((sum, { lines, line }) => sum + bitsOfLength(lines.width(line)), 0);
    const withBits = ({ piece, cost }: Costed<Row>): number => cost + (hasOpenLines([piece]) ? openBits : 0);
    const [best] = findRows(group, scope, 1, 1).sort((a, b) => withBits(a) - withBits(b));
    if (best === undefined || rows.has(word)) {
      return undefined;
    }
    rows.set(word, best.piece);
    cost += COST.kind + best.cost - COST.row;
  }
  return { piece: { type: 'kinds', rows }, cost };
};
