// Strings that serve as names must come again, which random ones never do. In one pattern they come from a small pool.
import type { Field } from '../../field.js';
import type { Sampler } from '../../notation.js';
import type { TokenField } from '../../parts/token-field.js';
import type { FieldHead, ParseState } from '../../syntax/parse-state.js';
import type { Value } from '../../values.js';
import { patternsIn, withPatterns } from '../edge-cases.js';
import { STRING_PATTERNS } from './letters.js';

const POOL_PATTERNS = new Map([['repeated-strings', true]]);

const POOLED_STRING_PATTERNS = new Map<string, unknown>([...STRING_PATTERNS, ...POOL_PATTERNS]);

export const stringPatternsFor = patternsIn(POOLED_STRING_PATTERNS);

/** For each attempt at an input, the strings drawn so far. Fields that are written alike share them. */
const pools = new WeakMap<Sampler, Map<string, Value[]>>();

/** Only a field with many values, whose bounds are the same for all, has a use for a pool. */
export const withStringPatterns = ({ openRepeats }: ParseState, head: FieldHead, field: Field): Field => {
  const isRepeated = head.length !== undefined || openRepeats.length > 0;
  const hasFixedBounds = field.low.uses.length + field.high.uses.length === 0;
  return withPatterns(field, isRepeated && hasFixedBounds ? POOLED_STRING_PATTERNS : STRING_PATTERNS);
};

/** `type` is what the field's strings must match. A distinct field adds to the pool, and takes nothing from it. */
export const withPool = (token: TokenField, type: string): TokenField => {
  const { field } = token.layout;
  if (!('patterns' in field) || field.patterns !== POOLED_STRING_PATTERNS) {
    return token;
  }
  const key = `${field.range.min} ${field.range.max} ${type}`;
  return {
    ...token,
    draw(sampler, values) {
      if (sampler.pattern(POOL_PATTERNS) === undefined) {
        return token.draw(sampler, values);
      }
      const byKey = pools.get(sampler) ?? new Map<string, Value[]>();
      const pool = byKey.get(key) ?? [];
      pools.set(sampler, byKey.set(key, pool));
      // The pool grows ever more slowly, to about the square root of the number of strings.
      const isNew = token.order?.distinct || sampler.random.chance(1 / (1 + pool.length / 2));
      const text = isNew ? token.draw(sampler, values) : sampler.random.pick(pool);
      if (isNew) {
        pool.push(text);
      } else {
        sampler.reserve((text as string).length);
      }
      return text;
    },
  };
};
