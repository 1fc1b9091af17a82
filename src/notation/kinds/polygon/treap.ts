// A sequence that can be cut and joined in logarithmic time: a search tree that random priorities keep balanced.

interface Node<Item> {
  readonly item: Item;
  readonly priority: number;
  left: Treap<Item>;
  right: Treap<Item>;
}

/** Undefined is the empty sequence. `split` and `join` use up their arguments. */
export type Treap<Item> = Node<Item> | undefined;

export const single = <Item>(item: Item, priority: number): Treap<Item> => ({
  item,
  priority,
  left: undefined,
  right: undefined,
});

export const join = <Item>(a: Treap<Item>, b: Treap<Item>): Treap<Item> => {
  if (a === undefined || b === undefined) {
    return a ?? b;
  }
  if (a.priority > b.priority) {
    a.right = join(a.right, b);
    return a;
  }
  b.left = join(a, b.left);
  return b;
};

/** The items at the start for which `isEarly` holds, and the rest. */
export const split = <Item>(tree: Treap<Item>, isEarly: (item: Item) => boolean): [Treap<Item>, Treap<Item>] => {
  if (tree === undefined) {
    return [undefined, undefined];
  }
  if (isEarly(tree.item)) {
    const [early, late] = split(tree.right, isEarly);
    tree.right = early;
    return [tree, late];
  }
  const [early, late] = split(tree.left, isEarly);
  tree.left = late;
  return [early, tree];
};

export const endOf = <Item>(tree: Treap<Item>, side: 'left' | 'right'): Item | undefined =>
  tree?.[side] === undefined ? tree?.item : endOf(tree[side], side);

export const itemsOf = <Item>(tree: Treap<Item>): Item[] =>
  tree === undefined ? [] : [...itemsOf(tree.left), tree.item, ...itemsOf(tree.right)];
