// Labels, and the references to them.
import type { Text } from 'hast';
import { quoted } from '../../support/text.js';
import { translateHeading } from '../languages.js';
import { type Converter, countUp, fromTable, type Handlers, type Target } from './converter.js';

const NUMBERED = /^\\begin\{(equation|align|alignat|flalign|gather)(\*?)\}(.*)\\end\{\1\2\}$/s;
const INNER_ROWS = /\\begin\{(\w+\*?)\}.*?\\end\{\1\}|\\substack\{.*?\}/gs;

/** KaTeX numbers equations with a counter in CSS. This counts the same rows, for their labels. */
export const labelEquations = (tex: string, converter: Converter): void => {
  const [, name, star, body] = NUMBERED.exec(tex) ?? [];
  const rows = name === 'equation' ? [body ?? ''] : (body?.replace(INNER_ROWS, 'x').split(/\\\\(?!\s*$)/) ?? []);
  for (const row of rows) {
    const tag = /\\tag\*?\{([^{}]*)\}/.exec(row)?.[1];
    const isCounted = tag === undefined && !star && !/\\no(number|tag)/.test(row);
    const number = isCounted ? String(countUp(converter, 'Equation')) : tag;
    const label = /\\label\{([^{}]*)\}/.exec(row)?.[1];
    if (label !== undefined && number !== undefined) {
      converter.labels.set(label.trim(), { kind: 'Equation', number });
    }
  }
};

const inBrackets = ({ number }: Target): string => `(${number})`;

const withKind = (target: Target, language: string): string =>
  `${translateHeading(target.kind, language)}\u00a0${target.kind === 'Equation' ? inBrackets(target) : target.number}`;

export const REFERENCE_COMMANDS: Handlers = {
  label: (reader, { labels, current }) => {
    labels.set(reader.word(), current);
    return [];
  },
  ...fromTable(
    { ref: ({ number }: Target) => number, eqref: inBrackets, 'cref Cref autoref': withKind },
    (describe) =>
      (reader, { references, source }) => {
        reader.accept('*');
        const node: Text = { type: 'text', value: '' };
        references.push({ label: reader.word(), node, describe: (target) => describe(target, source.language) });
        return node;
      },
  ),
};

export const fillReferences = ({ references, labels, source }: Converter): void => {
  for (const { label, node, describe } of references) {
    const targets = (labels.has(label) ? [label] : label.split(',')).map((name) => labels.get(name.trim()));
    if (targets.includes(undefined)) {
      source.warn(
        `The reference to ${quoted(label)} is shown as ??. Only figures, tables, equations and items can be referred to.`,
      );
    }
    node.value = targets.map((target) => (target === undefined ? '??' : describe(target))).join(', ');
  }
};
