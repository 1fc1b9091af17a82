// List helpers for the built-in generators, which like any problem's modules can import only types from 'assize'.

/** The item at an index that must be in range. */
export const itemAt = <Item>(items: ArrayLike<Item>, index: number): Item => {
  const item = items[index];
  if (item === undefined) {
    throw new RangeError(`There is no item ${index} in a list of ${items.length}.`);
  }
  return item;
};

/** Like `Array.from` with a length, which is several times slower. */
export const listOf = (length: number, make: (index: number) => number): number[] => {
  const items: number[] = [];
  for (let index = 0; index < length; index++) {
    items.push(make(index));
  }
  return items;
};

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
