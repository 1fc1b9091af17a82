// `grid(n, m, ".#", wall "#")`: n lines of m characters.
import { itemAt } from '../../support/required.js';
import { type Field, getArray } from '../field.js';
import { evaluateLength } from '../length.js';
import type { Part, Sampler } from '../notation.js';
import { parseLength } from '../syntax/expression.js';
import { type ParseState, type StatementKind, unusedName } from '../syntax/parse-state.js';
import type { Tokens } from '../syntax/tokens.js';
import type { Values } from '../values.js';
import { patternsIn, withPatterns } from './edge-cases.js';
import { GRID_PATTERNS, type Size } from './grid-patterns.js';
import { parseOptions } from './options.js';
import { parseRows, type Violation } from './rows.js';
import { stringPart } from './string.js';
import { parseAlphabet } from './text/alphabet.js';
import { exactLength, textField } from './text/length.js';
import { drawLetters } from './text/letters.js';

interface Grid {
  readonly field: Field;
  /** The characters inside the wall. */
  readonly alphabet: readonly string[];
  readonly wall: string | undefined;
}

const rowsOf = ({ field }: Grid, values: Values): string[] => getArray(values, field) as string[];

const findViolation = (grid: Grid, values: Values): Violation | undefined => {
  const { field, alphabet, wall } = grid;
  if (wall === undefined) {
    return undefined;
  }
  const rows = rowsOf(grid, values);
  const isWallAllowedInside = alphabet.includes(wall);
  for (const [row, text] of rows.entries()) {
    for (let column = 0; column < text.length; column++) {
      const isBorder = row === 0 || row === rows.length - 1 || column === 0 || column === text.length - 1;
      if (isBorder ? text[column] !== wall : text[column] === wall && !isWallAllowedInside) {
        const fault = isBorder ? `but the border must be "${wall}"` : 'which is allowed only on the border';
        return { row, reason: `character ${column + 1} of ${field.name}[${row + 1}] is "${text[column]}", ${fault}` };
      }
    }
  }
  return undefined;
};

const withWall = (wall: string, inside: readonly string[], { height, width }: Size): string[] =>
  Array.from({ length: height }, (_, row) =>
    row === 0 || row === height - 1 || width <= 2 ? wall.repeat(width) : wall + itemAt(inside, row - 1) + wall,
  );

const drawInside = (sampler: Sampler, { field, alphabet, wall }: Grid, size: Size): string[] => {
  const { height, width } = size;
  const pattern = sampler.pattern(GRID_PATTERNS);
  if (pattern === undefined) {
    return Array.from({ length: height }, () => drawLetters(sampler, field, width, alphabet));
  }
  sampler.reserve(height * width);
  const blocked = [wall, '#', alphabet[1]].find((letter) => letter && alphabet.includes(letter)) ?? itemAt(alphabet, 0);
  const free = ['.', ...alphabet].find((letter) => letter !== blocked && alphabet.includes(letter)) ?? blocked;
  const { random } = sampler;
  const isBlocked = pattern(size, random);
  // The other characters stand for what is in the maze, such as doors or treasure.
  const others = alphabet.filter((letter) => letter !== blocked && letter !== free);
  const otherShare = others.length === 0 ? 0 : Math.max(random.pick([0, 0, 0.05, 0.3]), 3 / (height * width + 3));
  const drawFree = (): string => (otherShare > 0 && random.chance(otherShare) ? random.pick(others) : free);
  return Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => (isBlocked(row, column) ? blocked : drawFree())).join(''),
  );
};

const drawRows = (sampler: Sampler, grid: Grid, size: Size): string[] => {
  sampler.reserve(size.height);
  if (grid.wall === undefined) {
    return drawInside(sampler, grid, size);
  }
  const inner = { height: Math.max(0, size.height - 2), width: Math.max(0, size.width - 2) };
  sampler.reserve(size.height * size.width - inner.height * inner.width);
  return withWall(grid.wall, drawInside(sampler, grid, inner), size);
};

const restoreWall = (grid: Grid, scope: Values): void => {
  const rows = rowsOf(grid, scope);
  if (grid.wall !== undefined) {
    const inside = rows.slice(1, -1).map((text) => text.slice(1, -1));
    scope[grid.field.name] = withWall(grid.wall, inside, { height: rows.length, width: rows[0]?.length ?? 0 });
  }
};

const parseWall = (tokens: Tokens): string => {
  const token = tokens.peek();
  const [wall, other] = token.type === 'string' ? parseAlphabet(tokens, 'word') : [];
  return wall !== undefined && other === undefined
    ? wall
    : tokens.fail('expected one character, as in wall "#".', token);
};

const parse = (state: ParseState): Part | undefined => {
  const { tokens } = state;
  const word = tokens.acceptCall('grid');
  if (word === undefined) {
    return undefined;
  }
  const example = 'as in grid(n, m, ".#")';
  const height = parseLength(state);
  tokens.expect(',', `"," and the number of columns, ${example}`);
  const width =
    tokens.peek().type === 'string' ? tokens.expected(`the number of columns, ${example}`) : parseLength(state);
  tokens.expect(',', `"," and the characters, ${example}`);
  const alphabet = parseAlphabet(tokens, 'word');
  let wall: string | undefined;
  parseOptions(tokens, 'grid', ['wall'], () => {
    wall = parseWall(tokens);
  });
  const source = tokens.since(word);
  const field = withPatterns(textField(unusedName(state, 'grid'), source, exactLength(width)), GRID_PATTERNS);
  const grid: Grid = { field, alphabet, wall };
  return parseRows(state, {
    word,
    source,
    count: height,
    own: stringPart(field, [...new Set([...alphabet, ...(wall ?? '')])]),
    shrink: wall === undefined ? undefined : { restore: (scope) => restoreWall(grid, scope) },
    findViolation: (values) => findViolation(grid, values),
    drawColumns: (sampler, values) => [
      drawRows(sampler, grid, { height: evaluateLength(height, values), width: evaluateLength(width, values) }),
    ],
  });
};

export const gridKind: StatementKind = { parse, patternsFor: patternsIn(GRID_PATTERNS) };
