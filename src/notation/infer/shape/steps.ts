// The ways to go on from the start of a shape: a line, a repeated line, or a repeat of the last few statements.
import { MAX_BLOCK_NESTING } from '../../limits.js';
import { COST } from './costs.js';
import { countsCost, lineCounts, linesLeft, possibleCounts } from './counts.js';
import { findKinds } from './kinds.js';
import { literalLength, scopeAfterRow, scopeOfRound } from './lengths.js';
import { isClosing, type Matcher } from './match.js';
import { findRows } from './rows.js';
import type { Costed, Cursor, Kinds, Length, Prefix, Repeat, Round, Row, Scope, Shape, Statement } from './shape.js';
import { cheapest, copyOf, hasOpenLines, replaceStatement } from './shape.js';

export interface StepContext {
  readonly matcher: Matcher;
  /** The lines that may close a repeat. */
  readonly closings: readonly string[];
}

/** How a repeat ends. */
type Ending = Costed<Pick<Repeat, 'count' | 'closing'>>;

/** How many rounds of each input a repeated line is first fitted to. */
const SAMPLED_ROUNDS = 8;
/** How many times a line that does not fit is added to the sample. */
const MAX_REFITS = 12;

/** Returns the longer prefix, or the cursor at which the statement does not fit. */
const extend = (parent: Prefix, { piece, cost }: Costed<Statement>, matcher: Matcher): Prefix | Cursor => {
  const cursors: Cursor[] = [];
  for (const cursor of parent.cursors.map(copyOf)) {
    if (!matcher.shape([piece], cursor)) {
      return cursor;
    }
    cursors.push(cursor);
  }
  const scope = piece.type === 'row' ? scopeAfterRow(parent.scope, piece.items, cursors) : parent.scope;
  const shape = [...parent.shape, piece];
  return { shape, parent, cursors, scope, cost: parent.cost + cost + countsCost(parent.shape, piece) };
};

const isPrefix = (result: Prefix | Cursor): result is Prefix => 'shape' in result;

const counted = (count: Length): Ending => ({ piece: { count }, cost: COST.repeat + count.cost });

const uncounted = ({ closings }: StepContext): Ending[] => [
  { piece: {}, cost: COST.repeat + COST.untilEnd },
  ...closings.map((closing) => ({ piece: { closing }, cost: COST.repeat + COST.untilClosing })),
];

const roundsAt = (cursor: Cursor, { count, closing }: Ending['piece']): number => {
  const { lines, line, slots } = cursor;
  let rounds = count?.valueIn(lines, slots) ?? (closing === undefined ? linesLeft(cursor) : 0);
  while (closing !== undefined && rounds < linesLeft(cursor) && !isClosing(lines, line + rounds, closing)) {
    rounds++;
  }
  return rounds;
};

/** Cursors on rounds that are spread from the first to the last. */
const sampleRounds = (cursor: Cursor, rounds: number, { slot }: Round): Cursor[] =>
  Array.from({ length: Math.min(rounds, SAMPLED_ROUNDS) }, (_, index) => {
    const round = rounds <= SAMPLED_ROUNDS ? index : Math.round((index * (rounds - 1)) / (SAMPLED_ROUNDS - 1));
    const sample = { ...copyOf(cursor), line: cursor.line + round };
    sample.slots[slot] = round + 1;
    return sample;
  });

const linesAt = (cursors: readonly Cursor[], scope: Scope): Costed<Row | Kinds>[] =>
  cursors.length === 0 ? [] : [findRows(cursors, scope), findKinds(cursors, scope) ?? []].flat();

const misfitsOf = (results: readonly (Prefix | Cursor)[]): Cursor[] =>
  results.flatMap((result) => (isPrefix(result) || linesLeft(result) === 0 ? [] : result));

const repeatedLines = (prefix: Prefix, ending: Ending, matcher: Matcher): Prefix[] => {
  const round: Round = { type: 'round', slot: prefix.scope.nextSlot };
  const scope = scopeOfRound(prefix.scope, round);
  const samples = prefix.cursors.flatMap((cursor) => sampleRounds(cursor, roundsAt(cursor, ending.piece), round));
  const repeated = ({ piece, cost }: Costed<Row | Kinds>): Prefix | Cursor =>
    extend(
      prefix,
      { piece: { type: 'repeat', ...ending.piece, round, body: [piece] }, cost: cost + ending.cost },
      matcher,
    );
  for (let refits = 0; ; refits++) {
    matcher.steps += 100 * samples.length;
    const lines = linesAt(samples, scope);
    const results = lines.filter(({ piece }) => !hasOpenLines([piece])).map(repeated);
    // An open line fits nearly anything, so it is slow to match. That can wait for the last sample.
    if (misfitsOf(results).length === 0 || refits === MAX_REFITS) {
      results.push(...lines.filter(({ piece }) => hasOpenLines([piece])).map(repeated));
    }
    const misfits = misfitsOf(results);
    if (misfits.length === 0 || refits === MAX_REFITS) {
      return results.filter(isPrefix);
    }
    samples.push(...misfits);
  }
};

/** Only the first round of a block has been seen, so a later one may have a kind of line that is still unknown. */
const repeatBlock = (before: Prefix, after: Prefix, ending: Ending, matcher: Matcher): Prefix[] => {
  let body: Shape = after.shape.slice(before.shape.length);
  let cost = after.cost - before.cost + COST.block + ending.cost;
  for (;;) {
    const result = extend(before, { piece: { type: 'repeat', ...ending.piece, body }, cost }, matcher);
    const { failed } = matcher;
    if (isPrefix(result)) {
      return [result];
    }
    const scope = { ...after.scope, variables: [], nextSlot: after.scope.nextSlot + 1 };
    const more = failed?.type === 'kinds' ? findKinds([result], scope, failed) : undefined;
    if (failed?.type !== 'kinds' || more === undefined) {
      return [];
    }
    body = replaceStatement(body, failed, more.piece);
    cost += more.cost;
  }
};

const depthOf = (shape: Shape): number =>
  Math.max(0, ...shape.map((statement) => (statement.type === 'repeat' ? 1 + depthOf(statement.body) : 0)));

const repeatedBlocks = (after: Prefix, context: StepContext): Prefix[] => {
  const found: Prefix[] = [];
  // A single line has been tried as a repeated line.
  const first = after.shape.at(-1)?.type === 'repeat' ? after.parent : after.parent?.parent;
  for (let before = first; before !== undefined; before = before.parent) {
    if (depthOf(after.shape.slice(before.shape.length)) >= MAX_BLOCK_NESTING) {
      break;
    }
    const counts = [...cheapest(possibleCounts(before), 8), ...[2, 3, 4].map(literalLength)];
    for (const ending of [...counts.map(counted), ...uncounted(context)]) {
      found.push(...repeatBlock(before, after, ending, context.matcher));
    }
  }
  return found;
};

export const nextPrefixes = (prefix: Prefix, context: StepContext): Prefix[] => {
  const { matcher } = context;
  const hasMore = prefix.cursors.some((cursor) => linesLeft(cursor) > 0);
  const endings = hasMore ? [...lineCounts(prefix).map(counted), ...uncounted(context)] : [];
  return [
    ...(hasMore ? findRows(prefix.cursors, prefix.scope) : [])
      .map((row) => extend(prefix, row, matcher))
      .filter(isPrefix),
    ...endings.flatMap((ending) => repeatedLines(prefix, ending, matcher)),
    ...repeatedBlocks(prefix, context),
  ];
};
