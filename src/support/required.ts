/** For a value that the code around it guarantees, where the types cannot show that. A miss is a bug in Assize. */
export const required = <Value>(value: Value | null | undefined, what: string): Value => {
  if (value === undefined || value === null) {
    throw new Error(`Internal error: ${what} is missing.`);
  }
  return value;
};

/** The item at an index that must be in range. */
export const itemAt = <Item>(items: ArrayLike<Item>, index: number): Item => {
  const item = items[index];
  if (item === undefined) {
    throw new RangeError(`There is no item ${index} in a list of ${items.length}.`);
  }
  return item;
};
