import type { Element } from 'hast';
import { type Content, element, text } from '../tree.js';
import { block, inParagraphs, styled } from './blocks.js';
import { type Converter, forEach, type Handler, type Handlers } from './converter.js';
import { Reader } from './reader.js';
import { sourceOf, splitAt } from './tokens.js';

/** LaTeX's numbering at each depth, as HTML's `type`. */
const NUMBERINGS = ['1', 'a', 'i', 'A'];
const COUNTER_STYLES = new Map(Object.entries({ arabic: '1', alph: 'a', Alph: 'A', roman: 'i', Roman: 'I' }));

const depthOf = ({ open }: Converter): number => open.filter((name) => name === 'enumerate').length;

/** The option is enumitem's, like `label=\alph*),start=0`, or a pattern, like `(a)`. */
const numberingOf = (option: string, converter: Converter): string =>
  COUNTER_STYLES.get(/\\(\w+)\*/.exec(option)?.[1] ?? '') ??
  /^\W*([1aAiI])\W*$/.exec(option)?.[1] ??
  NUMBERINGS[depthOf(converter) - 1] ??
  '1';

/** Undefined where the number is not simple to write. */
const numberIn = (type: string, number: number): string | undefined =>
  ({ 1: String(number), a: String.fromCharCode(96 + number), A: String.fromCharCode(64 + number) })[type];

const list =
  (tagName: 'ul' | 'ol', isDescription = false): Handler =>
  (reader, converter) => {
    const option = sourceOf(reader.option());
    const [preamble = [], ...items] = splitAt(reader.rest(), '\\item');
    const counter = /\\setcounter\{enum\w+\}\{(-?\d+)\}/.exec(sourceOf(preamble));
    const lastNumber = `Last item at depth ${depthOf(converter)}`;
    const first = /\bresume\b/.test(option) ? (converter.counts.get(lastNumber) ?? 0) + 1 : 1;
    const start = counter ? Number(counter[1]) + 1 : Number(/start\s*=\s*(\d+)/.exec(option)?.[1] ?? first);
    const type = numberingOf(option, converter);
    const before: Content[] = counter ? [] : inParagraphs(converter.convert(preamble));
    let number = start - 1;
    const children = items.map((tokens): Element => {
      const item = new Reader(tokens);
      const label = item.option();
      if (label === undefined) {
        number += 1;
        if (tagName === 'ol') {
          const written = numberIn(type, number);
          converter.current = written === undefined ? undefined : { kind: 'Item', number: written };
          converter.counts.set(lastNumber, number);
        }
        return block('li', { value: tagName === 'ol' ? String(number) : undefined }, converter.convert(item.rest()));
      }
      const shown = styled(isDescription ? 'strong' : 'span', {}, converter.convert(label));
      return block('li', { className: ['labelled'] }, [...shown, text(' '), ...converter.convert(item.rest())]);
    });
    return [...before, element(tagName, tagName === 'ol' ? { type } : {}, ...children)];
  };

export const LIST_ENVIRONMENTS: Handlers = {
  ...forEach('itemize compactitem shortitems', list('ul')),
  ...forEach('enumerate compactenum shortnums', list('ol')),
  description: list('ul', true),
  list: (reader, converter) => {
    reader.skip('mm');
    return list('ul')(reader, converter);
  },
};
