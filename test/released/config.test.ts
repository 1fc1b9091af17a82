import { doctor, judge } from 'assize';
import { expect, test } from 'vitest';
import { fileWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { fixture } from './fixture.js';

const config = fixture('config.yaml');

const judged = (name, source) => judge(fixture('double'), fileWith(name, source), { config });

test('a built-in language takes its new compile command and time factor', async (context) => {
  needs(context, 'gcc');
  const source = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", FACTOR * n); }';
  expect(await judged('a.c', source)).toMatchObject({ verdict: 'AC', language: 'c', limits: { timeMs: 3000 } });
});

test.for(['a.sh', 'a.shell'])('a new language runs %s with its variables and time factor', async (name) => {
  expect(await judged(name, 'read n; [ "$MEMORY" = 256 ] && echo $((FACTOR * n))')).toMatchObject({
    verdict: 'AC',
    language: 'shell',
    limits: { timeMs: 6000 },
  });
});

test('a new language has its compile command and its text for running out of memory', async () => {
  expect((await judged('a.sh', 'if then')).verdict).toBe('CE');
  expect((await judged('a.sh', 'echo no room left >&2; exit 1')).verdict).toBe('MLE');
});

test('doctor gives the name, the version and the advice', async () => {
  expect((await doctor({ config, language: 'shell' })).languages).toMatchObject([
    { id: 'shell', name: 'POSIX shell', version: '1.2.3', status: 'ok' },
  ]);
  expect((await doctor({ config, language: 'absent' })).languages).toMatchObject([
    { id: 'absent', status: 'missing', message: expect.stringContaining('ask for the absent compiler') },
  ]);
});
