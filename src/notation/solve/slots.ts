// Where each name of a notation is declared.
import { isRepeat, type Layout } from '../layout.js';

export type Repeat = Extract<Layout, { body: unknown }>;

export interface Slot {
  readonly layout: Exclude<Layout, Repeat>;
  /** The repeats around it, outermost first. */
  readonly repeats: readonly Repeat[];
}

/** By name. A name has several slots if several kinds of line declare it. */
export type Slots = ReadonlyMap<string, readonly Slot[]>;

const listSlots = (layouts: readonly Layout[], repeats: readonly Repeat[]): Slot[] =>
  layouts.flatMap((layout) =>
    isRepeat(layout) ? listSlots(layout.body, [...repeats, layout]) : [{ layout, repeats }],
  );

export const findSlots = (layouts: readonly Layout[]): Slots => {
  const slots = new Map<string, Slot[]>();
  for (const slot of listSlots(layouts, [])) {
    const { name } = slot.layout.field;
    slots.set(name, [...(slots.get(name) ?? []), slot]);
  }
  return slots;
};

/** The letters of a string, or the words of a choice, where a name has one such list. */
export const choicesOf = ({ layout }: Slot): readonly string[] | undefined =>
  layout.kind === 'string' ? layout.alphabet : layout.field.words;

/** For distinct strings, the least length that `count` of them can all have. For any other slot, 0. */
export const lengthToDiffer = ({ layout, repeats }: Slot, count: number): number => {
  const repeat = layout.length === undefined ? repeats.at(-1) : undefined;
  const isSoleKey = repeat?.distinctBy?.every((field) => field === layout.field);
  let length = 0;
  if (layout.kind === 'string' && (layout.distinct || isSoleKey) && layout.alphabet.length > 1) {
    for (let strings = 1; strings < count; strings *= layout.alphabet.length) {
      length++;
    }
  }
  return length;
};
