import { beforeEach, expect, test } from 'vitest';
import { needs } from '../helpers/needs.js';
import { LEAKING, problemFolder, program, RIGHT, runSql, SECRET, startSite, tableOf } from './site.js';

beforeEach((context) => needs(context, 'gcc'));

const answerOf = async (response) => [response.status, (await response.json()).error];

const idOf = (response) => Number(response.headers.get('location')?.split('/').at(-1));

const sendFile = (url, client, name, content, fields = {}, problem = 'double') => {
  const body = new FormData();
  for (const [key, value] of Object.entries({ token: client.formToken, ...fields })) {
    body.set(key, value);
  }
  body.set('file', new Blob([content]), name);
  const headers = { cookie: client.cookie };
  return fetch(`${url}/problems/${problem}`, { method: 'POST', headers, body, redirect: 'manual' });
};

/** It has no statement, which takes a while to render. */
const doubling = () =>
  problemFolder('double', {
    'sample.in': '1\n',
    'sample.ans': '2\n',
    'secret.in': `${SECRET}\n`,
    'secret.ans': `${2 * SECRET}\n`,
  });

const GUESS = {
  'problem.yaml': 'format: 1\ninput: n:5..5\nderivedTests: false\ninteractor: ask.py\nreference: right.c\n',
  'ask.py': 'import sys\nprint(5, flush=True)\nsys.exit(0 if input() == "10" else 1)\n',
  'right.c': RIGHT,
  'samples/1.in': '5\n',
  'samples/1.ans': '10\n',
};

test('a run shows what the program did, and stores and reveals nothing', async (context) => {
  needs(context, 'python3');
  const problems = [doubling(), problemFolder('guess', GUESS)];
  const { data, ana } = await startSite(context, { problems, limits: { submissionsPerMinute: 8 } });
  const run = (source, more = {}) => ana.api('/runs', { problem: 'double', filename: 'a.c', source, ...more });
  const report = async (source, more?) => (await run(source, more)).json();

  expect((await report(LEAKING)).cases).toMatchObject([{ verdict: 'AC', stdout: '2', stderr: '1' }]);
  const own = await report(LEAKING, { input: SECRET });
  expect(own.cases).toMatchObject([{ verdict: 'AC', stdout: SECRET }]);
  expect(JSON.stringify(own)).not.toContain(String(2 * SECRET));
  const flood = await report(program('for (int i = 0; i < 1 << 20; i++) puts("")'));
  expect(flood).toMatchObject({ verdict: 'WA', cases: [{ stdoutBytes: 1 << 20, isCut: true }] });
  expect(JSON.stringify(flood).length).toBeLessThan(40_000);
  expect(await report('#include <conio.h>')).toMatchObject({ verdict: 'CE', hints: [{ id: 'missing-module' }] });
  expect(await answerOf(await run(RIGHT, { input: ' '.repeat(300_000) }))).toEqual([413, expect.any(String)]);

  expect(await report(RIGHT, { problem: 'guess' })).toMatchObject({ cases: [{ verdict: 'AC', stdout: '' }] });
  const refused = await run(RIGHT, { problem: 'guess', input: '1' });
  expect(await answerOf(refused)).toEqual([400, expect.stringContaining('interactive')]);

  await ana.signIn();
  const page = await (await ana.post('/problems/double', { source: RIGHT, language: 'c', run: 'samples' })).text();
  expect(page).toContain('Passed 1 of 1 sample');
  expect(page).toContain('printf(');
  expect(await answerOf(await run(RIGHT))).toEqual([429, expect.stringContaining('8 runs a minute')]);
  expect(runSql(data, 'SELECT id FROM submissions')).toEqual([]);
});

test('a form or a request that is sent again submits once, and the list finds it', async (context) => {
  const { url, ana, bob, boss, accounts } = await startSite(context, { problems: [doubling()] });
  await Promise.all([ana.signIn(), bob.signIn(), boss.signIn()]);
  const send = async (client, source) =>
    idOf(await client.post('/problems/double', { source, language: 'c', request: 'same page' }));
  expect(await Promise.all([send(ana, RIGHT), send(ana, RIGHT)])).toEqual([1, 1]);
  expect([await send(ana, LEAKING), await send(bob, RIGHT)]).toEqual([2, 3]);
  const call = async (key) => {
    const response = await fetch(`${url}/api/submissions`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${accounts[1].token}`,
        'content-type': 'application/json',
        'idempotency-key': key,
      },
      body: JSON.stringify({ problem: 'double', filename: 'a.c', source: RIGHT }),
    });
    return idOf(response);
  };
  expect([await call('a'), await call('a'), await call('b')]).toEqual([4, 4, 5]);

  await Promise.all([1, 2, 3, 4, 5].map(boss.resultOf));
  const listed = async (client, query) =>
    tableOf(await client.text(`/submissions?${query}`))
      .slice(1)
      .map(([id]) => id);
  expect(await listed(boss, 'account=ANA&verdict=AC&problem=')).toEqual(['#1']);
  expect(await listed(ana, 'account=bob')).toEqual(['#2', '#1']);
  expect(await boss.text('/submissions?verdict=pending')).toContain('None matches');

  expect(await ana.text('/problems/double')).toContain('<option value="c" selected');
  const id = idOf(await sendFile(url, ana, 'a.py', 'print(2)', { language: 'c', lastLanguage: 'c' }));
  expect((await ana.resultOf(id)).language).toBe('python');
  expect(await ana.text('/submissions/1/source')).toBe(RIGHT);
  for (const path of ['/submissions/1/source', '/problems/double?from=1']) {
    expect((await bob.get(path)).status).toBe(404);
  }
  expect((await bob.post('/submissions/2/failing-input')).status).toBe(404);
});

test('odd, damaged and large uploads get a clear answer and a bounded page', async (context) => {
  const outputs = problemFolder('outputs', {
    'problem.yaml': 'format: 1\ntask: output-only\n',
    ...Object.fromEntries(
      Array.from({ length: 600 }, (_, index) => [`tests/${index >> 1}.${index % 2 ? 'in' : 'ans'}`, `${index}\n`]),
    ),
  });
  const { url, ana, nobody } = await startSite(context, {
    problems: [doubling(), outputs],
    limits: { storedBytes: 6 << 20 },
  });
  await ana.signIn();

  const blank = idOf(await sendFile(url, ana, '../../etc/-<b>.c', `${'\n'.repeat(1_000_000)}${RIGHT}`));
  expect((await ana.resultOf(blank)).verdict).toBe('AC');
  const page = await ana.text(`/submissions/${blank}`);
  expect(page.length).toBeLessThan(50_000);
  expect(page).toContain('>-&lt;b>.c ');

  const part = '--x\r\nContent-Disposition: form-data; name="file"; filename="a.c"\r\n\r\nint';
  for (const [type, body] of [
    ['multipart/form-data', 'junk'],
    ['multipart/form-data; boundary=x', 'junk'],
    ['multipart/form-data; boundary=x', part],
  ]) {
    const headers = { cookie: ana.cookie, 'content-type': type };
    expect((await fetch(`${url}/problems/double`, { method: 'POST', headers, body })).status).toBe(400);
  }
  for (const more of [{ filename: 'a.scala' }, { filename: 'a.docx' }, { language: 'python2' }]) {
    const [status, error] = await answerOf(await ana.submit(RIGHT, more));
    expect([status, error]).toEqual([400, expect.not.stringMatching(/config|install|--/i)]);
  }

  const large = `1${' '.repeat(3 << 20)}`;
  expect(await (await sendFile(url, ana, 'a.c', large)).text()).toContain('at most 2 MB');
  const answers = idOf(await sendFile(url, ana, '0.out', large, {}, 'outputs'));
  await ana.resultOf(answers);
  expect(await ana.text(`/submissions/${answers}`)).toContain('100 more rows not shown');
  const full = await sendFile(url, ana, '0.out', large, {}, 'outputs');
  expect([full.status, await full.text()]).toEqual([413, expect.stringContaining('6 MB in all')]);

  const signInPath = async (response) => (await response).headers.get('location');
  expect(await signInPath(nobody.get('/'))).toBe('/sign-in');
  const fromPage = nobody.post('/submissions/1/failing-input', {}, { referer: `${url}/submissions/1` });
  expect(await signInPath(fromPage)).toBe('/sign-in?next=%2Fsubmissions%2F1');
  nobody.cookie = (await fromPage).headers.get('set-cookie').split(';')[0];
  expect(await nobody.text('/sign-in')).toContain('Your session has ended');
});

test('the smallest input is offered only while no contest with the problem is to come or running', async (context) => {
  const { data, ana, bob, boss } = await startSite(context, { problems: [doubling()] });
  await ana.signIn();
  await ana.judged(LEAKING);
  // A plain folder has no solution, and only an organiser's is trusted to give answers.
  await bob.judged(RIGHT);
  expect(await ana.text('/submissions/1')).not.toContain('failing-input');
  expect((await ana.post('/submissions/1/failing-input')).status).toBe(403);
  await boss.judged(RIGHT);
  expect(await ana.text('/submissions/1')).toContain('Find the smallest input');
  const store = (version) =>
    runSql(data, `REPLACE INTO failing_inputs VALUES (1, ${version}, '{"type":"none","trials":99}') RETURNING 1`);
  store(2);
  expect(await ana.text('/submissions/1')).not.toContain('99 inputs');
  store(1);
  expect(await ana.text('/submissions/1')).toContain('99 inputs');

  // The search cannot find this failure, so it is still running when the test ends.
  const rare = program(`printf("%d", n == ${SECRET} ? 0 : 2 * n)`);
  const [first, second] = [await bob.judged(rare), await bob.judged(LEAKING)];
  await bob.signIn();
  const ask = async (client, id) => (await client.post(`/submissions/${id}/failing-input`)).status;
  expect([await ask(bob, first.id), await ask(bob, second.id), await ask(ana, 1)]).toEqual([303, 409, 303]);
  expect(await ana.text('/submissions/1')).toContain('number 1 in the queue');

  const [start, end] = [-1, 1].map((hours) => new Date(Date.now() + hours * 3_600_000).toISOString());
  await boss.api('/contests', { id: 'round', start, end, problems: ['double'] });
  expect(await ana.text('/submissions/1')).not.toContain('failing-input');
  expect((await ana.post('/submissions/1/failing-input')).status).toBe(403);
  const run = await ana.api('/runs', {
    problem: 'double',
    contest: 'main',
    filename: 'a.c',
    source: RIGHT,
    input: '1',
  });
  expect(run.status).toBe(403);
});
