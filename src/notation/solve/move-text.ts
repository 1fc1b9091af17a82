// Changes a character, a word or a string of a draft so that a comparison of texts holds.
import type { ConditionForm, Sign, Text } from '../field.js';
import { COMPARISONS, MIRRORED } from '../formula/operators.js';
import { asString, isCharacter } from '../formula/references.js';
import type { Value } from '../values.js';
import type { Cell } from './draft.js';
import { moveOrderedText } from './move-ordered-text.js';
import { inChangingOrder, type Pass } from './pass.js';
import { choicesOf } from './slots.js';

/** How many random letters are tried before the alphabet is searched, and how many places of a string are changed. */
const TRIES = 8;

const moveChoice = (
  pass: Pass,
  cell: Cell,
  choices: readonly string[],
  passes: (choice: string) => boolean,
): boolean => {
  const { draft, random } = pass;
  const surplus = pass.surplus.get(cell.reference.field.name);
  const isGood = (choice: string): boolean => passes(choice) && surplus?.has(choice) !== true;
  let choice: string | undefined = random.pick(choices);
  for (let tries = 1; tries < TRIES && !isGood(choice); tries++) {
    choice = random.pick(choices);
  }
  choice = isGood(choice) ? choice : (choices.find(isGood) ?? choices.find(passes));
  if (choice !== undefined) {
    draft.set(cell, choice);
  }
  return choice !== undefined;
};

/** The other string, or this one with one letter changed: at random, or where that decides their order. */
const moveString = (pass: Pass, cell: Cell, alphabet: readonly string[], sign: Sign, other: string): boolean => {
  const { draft, random } = pass;
  const passes = (candidate: string): boolean => COMPARISONS[sign](candidate, other);
  const text = asString(cell.items[cell.index] as Value);
  const { min, max } = draft.boundsOf(cell);
  const fits =
    other.length >= min && other.length <= max && other.split('').every((letter) => alphabet.includes(letter));
  for (let tries = 0; sign !== '==' && tries < TRIES && text.length > 0; tries++) {
    const base = fits && tries % 2 === 1 ? other : text;
    const place = tries === 0 ? 0 : random.int(0, Math.max(0, base.length - 1));
    const changed = base.slice(0, place) + random.pick(alphabet) + base.slice(place + 1);
    if (changed.length === base.length && passes(changed)) {
      draft.set(cell, changed);
      return true;
    }
  }
  if (fits && passes(other)) {
    draft.set(cell, other);
  }
  return fits && passes(other);
};

const moveSide = (pass: Pass, { reference }: Text, sign: Sign, other: Text): boolean => {
  const cell = reference && pass.draft.cellAt(reference);
  if (cell?.reference.field.sortKey !== undefined && !isCharacter(cell.reference)) {
    return moveOrderedText(pass, cell, sign, other);
  }
  const choices = cell && choicesOf(cell.slot);
  if (cell === undefined || choices === undefined) {
    return false;
  }
  const otherText = other.evaluate(pass.draft.values);
  if (cell.slot.layout.kind === 'string' && !isCharacter(cell.reference)) {
    return moveString(pass, cell, choices, sign, otherText);
  }
  if (sign === '!=' && other.reference === undefined) {
    // Replacing each extra "S" by any letter would add more "T" than another condition can take away again.
    const { name } = cell.reference.field;
    pass.surplus.set(name, (pass.surplus.get(name) ?? new Set<string>()).add(otherText));
  }
  return moveChoice(pass, cell, choices, (text) => COMPARISONS[sign](text, otherText));
};

export const moveTexts = (pass: Pass, form: ConditionForm & { kind: 'texts' }, sign: Sign): boolean =>
  inChangingOrder(pass, form).some((side) =>
    side === form.left ? moveSide(pass, side, sign, form.right) : moveSide(pass, side, MIRRORED[sign], form.left),
  );
