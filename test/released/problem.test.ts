import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { generate, judge, loadProblem, validate, verify } from 'assize';
import { beforeEach, expect, test } from 'vitest';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { fixture, jsonFixture } from './fixture.js';

const BEST_RUN = fixture('best-run');

beforeEach((context) => needs(context, 'gcc'));

test.for(['best-run', 'guess'])('seed 1 gives the tests of %s that the release gave', async (id) => {
  const { directory, tests } = await generate(fixture(id), folderWith(), { seed: '1' });
  const read = (file) => readFileSync(resolve(directory, file), 'utf8');
  expect(
    tests.map(({ name, groups, input, answer }) => ({ name, groups, input: read(input), answer: read(answer) })),
  ).toEqual(jsonFixture(`${id}.seed-1.json`));
});

test('the title and the limits are read', async () => {
  const { id, title, limits } = await loadProblem(BEST_RUN);
  expect({ id, title, limits }).toEqual({
    id: 'best-run',
    title: 'Best run',
    limits: { timeMs: 1500, memoryBytes: 128 * 2 ** 20, outputBytes: 2 ** 20 },
  });
});

test('a program may use the named files', async () => {
  expect(await judge(BEST_RUN, `${BEST_RUN}/solutions/accepted/named-files.c`)).toMatchObject({
    verdict: 'AC',
    score: 100,
    limits: { timeMs: 1500, memoryKiB: 128 * 1024 },
  });
});

test('the checker gives the reason, and a group scores nothing without the group that it needs', async () => {
  const result = await judge(BEST_RUN, `${BEST_RUN}/solutions/wrong-answer/allows-empty-run.c`);
  expect(result).toMatchObject({
    verdict: 'WA',
    score: 0,
    groups: [
      { name: 'small', score: 0, maxScore: 30 },
      { name: '2', score: 0, maxScore: 70 },
    ],
  });
  expect(result.tests.find(({ verdict }) => verdict === 'WA')).toMatchObject({
    name: 'small/04-all-minimum',
    message: expect.stringContaining('Not the best run of these 1 days.'),
  });
});

test('each test earns its share in a group with "scoring: each"', async () => {
  const right = readFileSync(`${BEST_RUN}/solutions/accepted/lowest-prefix.c`, 'utf8');
  const source = fileWith('a.c', right.replace('!= 1) return 1', '!= 1 || n == 50) return 1'));
  // Of the 32 secret tests, 11 have n = 50.
  expect(await judge(BEST_RUN, source)).toMatchObject({ verdict: 'RTE', score: 30 + (70 * 21) / 32 });
});

test('the validator rejects what the notation allows', async () => {
  expect(await validate(BEST_RUN, fileWith('a.in', '2\n12 13\n'))).toMatchObject({
    valid: false,
    message: expect.stringContaining('No profit may be 13.'),
  });
});

test('the brute force and the example solutions are found', async () => {
  const { sound, checks, solutions } = await verify(BEST_RUN, { quick: true });
  expect(sound).toBe(true);
  expect(checks.find(({ name }) => name === 'brute').status).toBe('ok');
  expect(solutions.map(({ name, verdict }) => [name, verdict])).toEqual([
    ['accepted/lowest-prefix.c', 'AC'],
    ['accepted/named-files.c', 'AC'],
    ['wrong-answer/allows-empty-run.c', 'WA'],
  ]);
});

test('the interactor accepts and rejects', async () => {
  const guess = fixture('guess');
  expect(await judge(guess, `${guess}/solutions/accepted/bisect.c`)).toMatchObject({ verdict: 'AC', score: 100 });
  const { tests } = await judge(
    guess,
    fileWith('a.c', '#include <stdio.h>\nint main() { puts("7"); fflush(stdout); getchar(); }'),
  );
  expect(tests.map(({ verdict }) => verdict)).toEqual(['AC', 'WA', 'SKIPPED']);
});
