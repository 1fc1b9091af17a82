// Strings that serve as names must come again, which random ones never do. In two patterns they come from a pool.
import type { Field } from '../../field.js';
import type { Sampler } from '../../notation.js';
import type { TokenField } from '../../parts/token-field.js';
import type { Random } from '../../random.js';
import type { FieldHead, ParseState } from '../../syntax/parse-state.js';
import type { Value } from '../../values.js';
import { patternsIn, withPatterns } from '../edge-cases.js';
import { STRING_PATTERNS } from './letters.js';
import { withPeers, withReferences } from './references.js';

/** Takes a string from the earlier ones, or gives undefined for a new one. */
type Reuse = (pool: readonly Value[], random: Random) => Value | undefined;

const POOL_PATTERNS = new Map<string, Reuse>([
  // The pool grows ever more slowly, to about the square root of the number of strings.
  ['repeated-strings', (pool, random) => (random.chance(1 / (1 + pool.length / 2)) ? undefined : random.pick(pool))],
  // Many names, each of which soon comes again, so that lines refer to one another in long chains.
  ['chained-strings', (pool, random) => (random.chance(0.4) ? undefined : pool.at(-random.pick([1, 1, 1, 2, 3])))],
]);

const POOLED_STRING_PATTERNS = new Map<string, unknown>([...STRING_PATTERNS, ...POOL_PATTERNS]);

export const stringPatternsFor = patternsIn(POOLED_STRING_PATTERNS);

/** For each attempt at an input, the strings drawn so far. Fields that are written alike share them. */
const pools = new WeakMap<Sampler, Map<string, Value[]>>();

/** Only a field with many values, whose bounds are the same for all, has a use for a pool. */
export const withStringPatterns = (state: ParseState, head: FieldHead, field: Field): Field => {
  const isRepeated = head.length !== undefined || state.openRepeats.length > 0;
  const hasFixedBounds = field.low.uses.length + field.high.uses.length === 0;
  const isPooled = isRepeated && hasFixedBounds;
  return withPatterns(withPeers(state, field, isPooled), isPooled ? POOLED_STRING_PATTERNS : STRING_PATTERNS);
};

/** A distinct field adds to the pool, and takes nothing from it. */
const withReuse = (token: TokenField, type: string): TokenField => {
  const { field } = token.layout;
  if (!('patterns' in field) || field.patterns !== POOLED_STRING_PATTERNS) {
    return token;
  }
  const key = `${field.range.min} ${field.range.max} ${type}`;
  return {
    ...token,
    draw(sampler, values) {
      const reuse = sampler.pattern(POOL_PATTERNS);
      if (reuse === undefined) {
        return token.draw(sampler, values);
      }
      const byKey = pools.get(sampler) ?? new Map<string, Value[]>();
      const pool = byKey.get(key) ?? [];
      pools.set(sampler, byKey.set(key, pool));
      const earlier = token.order?.distinct ? undefined : reuse(pool, sampler.random);
      if (earlier !== undefined) {
        sampler.reserve((earlier as string).length);
        return earlier;
      }
      const text = token.draw(sampler, values);
      pool.push(text);
      return text;
    },
  };
};

/** `type` is what the field's strings must match. With `isPattern`, that is more than their alphabet. */
export const withPool = (token: TokenField, type: string, isPattern = false): TokenField =>
  withReferences(withReuse(token, type), type, isPattern);
