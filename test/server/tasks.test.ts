import { expect, test } from 'vitest';
import { findProgram } from '../../src/support/find-program.js';
import { openZip } from '../../src/support/zip-read.js';
import { zipOf } from '../helpers/zip.js';
import { problemFolder, startSite } from './site.js';

test('an output-only problem hands out its inputs, and takes files or a zip', async (context) => {
  const problem = problemFolder('double', {
    'problem.yaml': 'format: 1\ntask: output-only\n',
    'tests/1.in': '1\n',
    'tests/1.ans': '2\n',
    'tests/2.in': '2\n',
    'tests/2.ans': '4\n',
  });
  const { url, ana, nobody } = await startSite(context, { problems: [problem] });
  await ana.signIn();
  expect(await ana.text('/problems/double')).toContain('href="/problems/double/inputs"');
  const inputs = await openZip('inputs', Buffer.from(await (await ana.get('/problems/double/inputs')).arrayBuffer()));
  expect(inputs.entries.map(({ path }) => path)).toEqual(['1.in', '2.in']);
  expect((await nobody.api('/problems/double/inputs')).status).toBe(401);

  const body = new FormData();
  body.set('token', ana.formToken);
  body.append('file', new Blob(['2']), '1.out');
  body.append('file', new Blob([`4${' '.repeat(3 << 20)}`]), 'output_002.txt');
  await fetch(`${url}/problems/double`, { method: 'POST', headers: { cookie: ana.cookie }, body });
  expect(await ana.resultOf(1)).toMatchObject({ verdict: 'AC', score: 100 });
  expect(await ana.text('/submissions/1')).toContain('output_002.txt');

  const asZip = { filename: 'a.zip', encoding: 'base64' };
  expect((await ana.judged((await zipOf({ '2.out': '4' })).toString('base64'), asZip)).score).toBe(50);
  expect((await ana.submit('AAAA', asZip)).status).toBe(400);
  const run = await ana.api('/runs', { problem: 'double', filename: '1.out', source: '2' });
  expect([run.status, (await run.json()).error]).toEqual([400, expect.stringContaining('nothing to run')]);
});

test('a problem with a grader keeps its inputs, and offers only its languages', async (context) => {
  const problem = problemFolder('double', {
    'problem.yaml':
      'format: 1\ninput: n:1..2\nreference: reference.py\nderivedTests: false\ngraders: { python: grader.py }\n',
    'reference.py': 'def twice(n): return 2 * n\n',
    'grader.py': 'import solution\nprint(solution.twice(int(input())))\n',
    'tests/1.in': '1\n',
  });
  const { ana } = await startSite(context, { problems: [problem] });
  const page = await (await ana.signIn()).text('/problems/double');
  expect([...page.matchAll(/<option value="(\w+)"/g)].map(([, id]) => id)).toEqual(
    findProgram('pypy3') ? ['python', 'pypy'] : ['python'],
  );
  expect(page).not.toContain('def main');
  expect((await ana.api('/problems/double/inputs')).status).toBe(404);
  expect((await ana.submit('junk', { filename: 'a.zip', language: 'outputs' })).status).toBe(400);
  expect((await ana.judged('def twice(n): return n + n', { filename: 'a.py' })).verdict).toBe('AC');
});

test('a function exercise shows its starters, offers only their languages, and keeps a secret call', async (context) => {
  const problem = problemFolder('double', {
    'problem.yaml': `format: 1\ninput: n:1..999\nreference: reference.py\nderivedTests: false
function: { name: twice, arguments: [n], returns: int }\n`,
    'reference.py': 'def twice(n): return 2 * n\n',
    'tests/1.in': '777\n',
  });
  const { ana } = await startSite(context, { problems: [problem] });
  const page = await (await ana.signIn()).text('/problems/double');
  const offered = [...page.matchAll(/<option value="(\w+)"/g)].map(([, id]) => id);
  expect(page).toContain('def twice(');
  expect(offered).toContain('python');
  expect(offered).not.toContain('ruby');
  expect((await ana.judged('def twice(n): return n', { filename: 'a.py' })).verdict).toBe('WA');
  expect(await ana.text('/submissions/1')).not.toContain('twice(777)');

  const run = (input) =>
    ana.api('/runs', { problem: 'double', filename: 'a.py', source: 'def twice(n): return n', input });
  expect((await (await run('21')).json()).cases).toMatchObject([{ verdict: 'AC', stdout: '21\n' }]);
  const refused = await run('1000');
  expect([refused.status, (await refused.json()).error]).toEqual([400, expect.stringContaining('cannot be called')]);
});
