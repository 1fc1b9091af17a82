// The special grids among the derived tests: mazes, caves and so on.
import { itemAt } from '../../support/required.js';
import type { Random } from '../random.js';

export interface Size {
  readonly height: number;
  readonly width: number;
}

/** Returns a function that says whether a cell is blocked. */
type Pattern = (size: Size, random: Random) => (row: number, column: number) => boolean;

const snake: Pattern =
  ({ width }) =>
  (row, column) =>
    row % 2 === 1 && column !== (row % 4 === 1 ? width - 1 : 0);

/** Blocks every other ring, with one gap in each. */
const rings: Pattern =
  ({ height, width }) =>
  (row, column) => {
    const ring = Math.min(row, column, height - 1 - row, width - 1 - column);
    const gap = ring % 4 === 1 ? ring : height - 1 - ring;
    return ring % 2 === 1 && !(row === gap && column === width >> 1);
  };

const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
] as const;

/** The tree of a random depth-first search from the first cell: long winding paths, with dead ends. */
const maze: Pattern = ({ height, width }, random) => {
  const isFree = new Uint8Array(height * width).fill(1, 0, 1);
  const isUnvisited = (row: number, column: number): boolean =>
    column >= 0 && column < width && isFree[row * width + column] === 0;
  const path = [0];
  for (let cell = path.pop(); cell !== undefined; cell = path.pop()) {
    const [row, column] = [Math.floor(cell / width), cell % width];
    const open = DIRECTIONS.filter(([down, right]) => isUnvisited(row + 2 * down, column + 2 * right));
    if (open.length > 0) {
      const [down, right] = random.pick(open);
      const step = down * width + right;
      isFree[cell + step] = 1;
      isFree[cell + 2 * step] = 1;
      path.push(cell, cell + 2 * step);
    }
  }
  // An even side leaves a last line that the search cannot enter. A free last cell is joined to it along that line.
  const isByLastCell = (row: number, column: number): boolean => row >= height - 2 && column >= width - 2;
  return (row, column) => isFree[row * width + column] === 0 && !isByLastCell(row, column);
};

/** Rectangles, each of which turns its cells over: islands, lakes and rooms, some inside others. */
const rectangles: Pattern = ({ height, width }, random) => {
  const cells = new Uint8Array(height * width);
  const spanIn = (side: number): [number, number] => {
    const length = random.magnitude(1, side);
    const start = random.int(0, side - length);
    return [start, start + length];
  };
  for (let left = cells.length === 0 ? 0 : random.int(2, Math.min(40, height + width)); left > 0; left--) {
    const [top, bottom] = spanIn(height);
    const [first, end] = spanIn(width);
    for (let row = top; row < bottom; row++) {
      for (let cell = row * width + first; cell < row * width + end; cell++) {
        cells[cell] = 1 - itemAt(cells, cell);
      }
    }
  }
  return (row, column) => cells[row * width + column] === 1;
};

export const GRID_PATTERNS = new Map<string, Pattern>([
  ['snake-grid', snake],
  ['ring-grid', rings],
  ['maze-grid', maze],
  ['rectangles-grid', rectangles],
  ['checkered-grid', () => (row, column) => (row + column) % 2 === 1],
  // With half the cells blocked, the free ones fall into small pieces. With a quarter, most are connected.
  ['sparse-grid', (_size, random) => () => random.chance(0.25)],
]);
