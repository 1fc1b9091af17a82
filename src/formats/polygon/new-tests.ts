// How a Polygon package takes more tests. Its problem.xml is edited as text, so that the rest stays as it was written.
import { readFileSync } from 'node:fs';
import { decodeText } from '../../support/decode.js';
import { printableLine } from '../../support/text.js';
import { chooseTestset } from './load.js';
import { Manifest } from './manifest.js';
import { fillPattern } from './tests.js';
import { all, type Element, first } from './xml.js';

export interface NewTest {
  /** The name of a test in the group that it is to join. */
  like: string | undefined;
  description: string;
}

export interface NewTestPlan {
  places: { name: string; input: string; answer: string }[];
  /** The new text of problem.xml. */
  xml: string;
}

/** A comment, which is matched only to be passed over, or a testset. */
const TESTSET = /<!--.*?-->|<testset\b[^>]*\/>|<testset\b.*?<\/testset\s*>/gs;

const escapeXml = (text: string): string =>
  printableLine(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Where tests have points, a new one gets none, so that its group's total stays. */
const elementFor = ({ like, description }: NewTest, listed: readonly Element[]): string => {
  const { group, points } = listed[Number(like) - 1]?.attributes ?? {};
  const attributes = { description: description.trim(), group, method: 'manual', points: points && '0.0' };
  const written = Object.entries(attributes).flatMap(([key, value]) => (value ? `${key}="${escapeXml(value)}"` : []));
  return `<test ${written.join(' ')}/>`;
};

/** The text of a testset with more tests at its end, each on a line like that of the last one. */
const withTests = (testset: string, count: number, elements: readonly string[]): string => {
  const indentation = /(\r?\n[ \t]*)<test[\s/>]/.exec(testset)?.[1] ?? '';
  const added = elements.map((element) => indentation + element).join('');
  return testset
    .replace(/(<test-count\s*>)[^<]*/, (_, tag: string) => `${tag}${count}`)
    .replace(/(?<!\s)\s*<\/tests\s*>/, (end) => added + end);
};

/** Writes nothing. */
export const planPolygonTests = (xmlPath: string, tests: readonly NewTest[]): NewTestPlan => {
  const manifest = new Manifest(xmlPath);
  const testset = chooseTestset(manifest);
  const listed = all(testset, 'tests/test');
  const before = listed.length || Number(first(testset, 'test-count')?.text);
  const count = before + tests.length;
  const places = tests.map((_, index) => {
    const number = before + index + 1;
    const input = fillPattern(manifest, testset, 'input-path-pattern', number);
    const hasAnswerPattern = first(testset, 'answer-path-pattern') !== undefined;
    const answer = hasAnswerPattern ? fillPattern(manifest, testset, 'answer-path-pattern', number) : `${input}.a`;
    const name = String(number).padStart(Math.max(2, String(count).length), '0');
    return { name, input: manifest.pathOf(input), answer: manifest.pathOf(answer) };
  });

  const text = decodeText(readFileSync(xmlPath));
  const judging = text.search(/<judging\b/);
  const found = [...text.matchAll(TESTSET)].filter((match) => match.index > judging && !match[0].startsWith('<!--'));
  const match = found[all(manifest.root, 'judging/testset').indexOf(testset)];
  if (match === undefined) {
    throw manifest.error('is laid out in a way that Assize cannot edit. Name a folder for the new tests with --out.');
  }
  const elements = listed.length === 0 ? [] : tests.map((test) => elementFor(test, listed));
  const edited = withTests(match[0], count, elements);
  return { places, xml: text.slice(0, match.index) + edited + text.slice(match.index + match[0].length) };
};
