// What holds for every rule.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HINT_RULES } from '../../../src/judge/hints/index.js';
import { MAX_SEARCHED_SOURCE_BYTES, sourceCodeOf } from '../../../src/judge/hints/source-code.js';
import { BUILT_IN_LANGUAGES } from '../../../src/languages/table.js';

const sourceOf = (language, text) =>
  sourceCodeOf({ language: language.id, files: [{ name: 'a', content: Buffer.from(text) }] }, language);

const askEveryRule = (language, text) => {
  const problem = { io: {}, limits: { memoryBytes: 2 ** 28 }, isInteractive: false };
  const program = { ...sourceOf(language, text), compileOutput: text.slice(0, 4000), problem };
  const run = { stderr: text.slice(0, 4000), output: Buffer.from(text), answer: Buffer.from('5') };
  return HINT_RULES.map((rule) => {
    for (const verdict of rule.verdicts) {
      rule.inProgram?.(program, verdict);
      rule.inRun?.({ ...run, verdict }, program);
    }
    return rule.message(program);
  });
};

test('the manual lists each hint once', () => {
  const manual = readFileSync(new URL('../../../docs/hints.md', import.meta.url), 'utf8');
  expect(manual.match(/(?<=^\| `)(?!id`)[a-z\d-]+(?=` \|)/gm).sort()).toEqual(HINT_RULES.map(({ id }) => id).sort());
});

test('no rule throws on a broken source, and no message is long', () => {
  const piece = fc.constantFrom(
    ...[
      '"',
      "'",
      '`',
      '/*',
      '(',
      ')',
      '[',
      ']',
      '{',
      '}',
      ';',
      '\n',
      ' ',
      '\\',
      'x',
      '9',
      '#if ',
      '#endif',
      '#define ',
    ],
    ...[
      'freopen(',
      'open(',
      'import ',
      'int a[',
      'def f',
      'f(',
      'system(',
      '"Enter',
      'fatal error: ',
      ': No such file or directory',
    ],
  );
  const text = fc.array(piece, { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));
  const property = fc.property(fc.constantFrom(...BUILT_IN_LANGUAGES), text, (language, source) =>
    askEveryRule(language, source).every((message) => message.length < 500),
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

// A pattern that takes quadratic time on one of these needs minutes.
test.for(['\n', 'a', 'R"(', '(/[', '"""\\', 'int a[', 'freopen("a",'])(
  'the rules finish on the largest source, made of %j',
  (piece) => {
    const text = piece.repeat(MAX_SEARCHED_SOURCE_BYTES / piece.length);
    for (const language of BUILT_IN_LANGUAGES.filter(({ id }) => ['cpp', 'python', 'javascript'].includes(id))) {
      expect(askEveryRule(language, text)).toHaveLength(HINT_RULES.length);
    }
  },
);

test('a source past the limit is not searched', () => {
  const text = 'void main() {}'.padEnd(MAX_SEARCHED_SOURCE_BYTES + 1);
  expect(sourceOf(BUILT_IN_LANGUAGES[0], text)).toEqual({ syntax: 'other', text: '', code: '' });
});
