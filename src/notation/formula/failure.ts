// Says why a condition does not hold: the values that it compared, and the position at which an `all` fails.
import { printableLine, shorten } from '../../support/text.js';
import { unlessInvalid } from '../errors.js';
import type { Int } from '../exact.js';
import { type Condition, type Expression, type Formula, holds, type Reference } from '../field.js';
import type { Value, Values } from '../values.js';
import { everyPosition } from './loops.js';
import { isArray, label } from './references.js';
import { directReferencesIn, loopOf, type Term, termsIn } from './tree.js';
import { showUnits } from './units.js';

const show = (formula: Formula<Value> & Pick<Expression, 'places'>, values: Values): string => {
  const value = unlessInvalid(() => formula.evaluate(values));
  if (value === undefined) {
    return 'no value';
  }
  if (typeof value === 'string') {
    return `"${printableLine(shorten(value, 30))}"`;
  }
  return shorten(formula.places === undefined ? `${value}` : showUnits(value as Int, formula.places), 50);
};

const describeReference = (reference: Reference, values: Values): string =>
  `${unlessInvalid(() => label(reference, values)) ?? reference.source} = ${show(reference, values)}`;

/** The single values and the aggregates that a condition reads at the current positions. */
const factsAtPosition = (body: Condition, values: Values): string[] => {
  const isPlain = (term: Term): boolean => loopOf(term).length === 0;
  const aggregates = termsIn(body, isPlain).flatMap((term) => ('range' in term && !isPlain(term) ? [term] : []));
  return [
    ...directReferencesIn(body).flatMap((one) => (isArray(one) ? [] : [describeReference(one, values)])),
    ...aggregates.map((term) => `${term.source} = ${show(term, values)}`),
  ];
};

const factsOf = (condition: Condition, values: Values): string[] => {
  const { form } = condition;
  switch (form.kind) {
    case 'comparison':
    case 'texts':
      return [form.left, form.right]
        .filter(({ uses }) => uses.length > 0)
        .map((side) => `${side.source} = ${show(side, values)}`);
    case 'not':
      return factsOf(form.inner, values);
    case 'and':
    case 'or':
      return form.operands.flatMap((operand) => factsOf(operand, values));
    default:
      return factsOfLoop(condition, values);
  }
};

/** The first position that decides an `all` or an `any`, and the values there. */
const factsOfLoop = ({ form }: Condition, values: Values): string[] => {
  if (form.kind !== 'all' && form.kind !== 'any') {
    return [];
  }
  const { kind, loop, body } = form;
  if (unlessInvalid(() => everyPosition(loop, values, () => body.evaluate(values) === (kind === 'all')))) {
    return [];
  }
  return [
    ...loop.flatMap(({ position }) => (position.name === '' ? [] : [`${position.name} = ${position.current}`])),
    ...factsAtPosition(body, values),
    ...(holds(body, values) ? [] : factsOfLoop(body, values)),
  ];
};

export const describeFailure = (condition: Condition, values: Values): string => {
  const shown = shorten([...new Set(factsOf(condition, values))].join(', '), 200);
  return `the condition ${condition.source} does not hold${shown === '' ? '' : ` (${shown})`}`;
};
