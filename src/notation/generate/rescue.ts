// Saves a rejected input by moving its free fields, such as a target or a threshold, while the data stays.

import { unlessInvalid } from '../errors.js';
import { absolute, add, divide, exact, greatest, type Int, least, type Range, subtract } from '../exact.js';
import type { Expression, Field } from '../field.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import { between } from './shapes.js';

type Move = (readonly [Field, Int])[];

const MAX_MOVED = 4;
const CORNERS = 4;

export interface Rescue {
  random: Random;
  free: ReadonlyMap<Field, Range>;
  /** The sides of the comparisons that failed: a field that must equal one of them finds its value there. */
  sides: readonly Expression[];
  fits(values: Values): boolean;
}

const moved = (values: Values, move: Move): Values => {
  const copy = { ...values };
  for (const [{ name }, value] of move) {
    copy[name] = typeof values[name] === 'bigint' ? BigInt(value) : value;
  }
  return copy;
};

const movesFor = ({ random, free, sides }: Rescue, values: Values): Move[] => {
  const fields = random.shuffle([...free]);
  const hints = sides.slice(0, 4).flatMap((side) => unlessInvalid(() => side.evaluate(values)) ?? []);
  const alone = fields.slice(0, MAX_MOVED).flatMap(([field, { min, max }]) => {
    const places = new Set([min, max, ...hints.filter((hint) => hint >= min && hint <= max)]);
    places.delete(exact(values[field.name] as Int));
    return [...places].map((place): Move => [[field, place]]);
  });
  const corner = (): Move => fields.map(([field, { min, max }]) => [field, random.chance(0.5) ? min : max]);
  return [...alone, ...Array.from({ length: fields.length > 1 ? CORNERS : 0 }, corner)];
};

/** Walks a field back toward its rejected value: half of the time to the last value that fits, else part of the way. */
const walkBack = ({ random, fits }: Rescue, values: Values, field: Field, rejected: Int): Values => {
  const isTight = random.chance(0.5);
  let [good, bad] = [exact(values[field.name] as Int), rejected];
  while (absolute(subtract(good, bad)) > 1) {
    const [low, high] = [least(good, bad), greatest(good, bad)];
    const middle = add(low, divide(subtract(high, low), 2));
    const probe = isTight ? middle : between(random, least(good, middle), greatest(good, middle));
    if (!fits(moved(values, [[field, probe]]))) {
      bad = probe;
    } else if (isTight) {
      good = probe;
    } else {
      return moved(values, [[field, probe]]);
    }
  }
  return moved(values, [[field, good]]);
};

export const rescue = (context: Rescue, values: Values): Values | undefined => {
  const move = movesFor(context, values).find((candidate) => context.fits(moved(values, candidate)));
  if (move === undefined) {
    return undefined;
  }
  const [field] = move[0]!;
  return walkBack(context, moved(values, move), field, exact(values[field.name] as Int));
};
