import { EventEmitter, once } from 'node:events';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ChangingProblem } from '../../src/contestant/changing-problem.js';
import { saveProblem } from '../../src/contestant/companion/save-problem.js';
import { startServer } from '../../src/contestant/companion/server.js';
import { watchSource } from '../../src/contestant/watch.js';
import { loadProblem } from '../../src/formats/load.js';
import { assize } from '../helpers/cli.js';
import { fileWith, folderWith } from '../helpers/files.js';

const DOUBLE = 'print(2 * int(input()))\n';

/** Starts a command that prints a JSON line for each result. */
const start = (args, cwd) => {
  const child = assize([...args, '--json'], { cwd });
  onTestFinished(() => child.kill('SIGINT') && child);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value);
  const stop = async () => {
    child.kill('SIGINT');
    return (await child).exitCode;
  };
  const progressShows = (text) =>
    new Promise((resolve) => child.stderr.on('data', (chunk) => String(chunk).includes(text) && resolve()));
  return { next, stop, progressShows };
};

describe('run', () => {
  test('standard output is exactly what the program wrote, and the rest goes to standard error', async () => {
    const source = fileWith('a.py', 'import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read() + b"\\xff\\x1b")');
    const options = { stdin: 'pipe', input: '\ufeff1\r\n', encoding: 'latin1', stripFinalNewline: false };
    const { exitCode, stdout, stderr } = await assize(['run', source], {
      ...options,
      input: Buffer.from(options.input),
    });
    expect([exitCode, stdout]).toEqual([0, '1\n\xff\x1b']);
    expect(stderr).toMatch(/^\nFinished .* of 2 s, .* of 256 MB/);
  });

  test('a crash exits with 1, and its JSON has the output, the hints and the line', async () => {
    const source = fileWith('a.py', 'print(input())\n[][0]\n');
    const { exitCode, stdout } = await assize(['run', source, '--input', fileWith('in', '7\n'), '--debug', '--json']);
    expect(exitCode).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      verdict: 'RTE',
      stdout: '7\n',
      stderr: expect.stringContaining('IndexError'),
      cpuMs: expect.any(Number),
      memoryKiB: expect.any(Number),
      hints: [{ id: 'index-out-of-range' }],
      debug: { finding: { places: [{ line: 2 }] } },
    });
  });

  test('a failure on no input says that the input was empty', async () => {
    const { exitCode, stderr } = await assize(['run', fileWith('a.py', DOUBLE)]);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('The input was empty')]);
  });

  test('an input that does not exist is a usage error', async () => {
    const { exitCode, stderr } = await assize(['run', fileWith('a.py', DOUBLE), '--input', 'lost.in']);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('Cannot read lost.in: it does not exist')]);
  });
});

test('judge --watch gives one result for each save, however it is made, and outlives errors', async () => {
  const folder = folderWith({ '1.in': '1\n', '1.ans': '2\n', 'a.py': 'print(0)\n' });
  const save = (name, text) => writeFileSync(join(folder, name), text);
  const { next, stop, progressShows } = start(['judge', '.', 'a.py', '--watch', '--time-limit', '10min'], folder);
  expect(await next()).toMatchObject({ verdict: 'WA', source: 'a.py' });

  save('.a.py.new', 'print(');
  renameSync(join(folder, '.a.py.new'), join(folder, 'a.py'));
  expect((await next()).verdict).toBe('CE');

  rmSync(join(folder, 'a.py'));
  expect((await next()).error.message).toContain('does not exist');

  const emptied = progressShows('is empty');
  save('a.py', '');
  await emptied;
  const running = progressShows('Running tests');
  save('a.py', 'import time\ntime.sleep(500)\n');
  await running;
  save('a.py', DOUBLE);
  expect((await next()).verdict).toBe('AC');

  save('notes.log', 'not a test');
  save('1.ans', '3\n');
  expect((await next()).verdict).toBe('WA');
  save('0.in', '4\n');
  save('0.ans', '8\n');
  expect((await next()).tests.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
  expect(await stop()).toBe(0);
});

test('a watch follows a link to a file that is replaced, and still ends after a garbage collection', async () => {
  const folder = folderWith({ '1.in': '1\n', '1.ans': '2\n' });
  const target = fileWith('real.py', 'print(0)\n');
  const source = join(folderWith(), 'a.py');
  symlinkSync(target, source);
  const events = new EventEmitter();
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const watching = watchSource(
    { problemName: folder, loadProblem: () => loadProblem(folder), source },
    { signal: stop.signal, onEvent: (event) => events.emit(event.type, event.result?.verdict) },
  );
  expect(await once(events, 'judged')).toEqual(['WA']);
  rmSync(target);
  await once(events, 'failed');
  writeFileSync(target, DOUBLE);
  expect(await once(events, 'judged')).toEqual(['AC']);

  setFlagsFromString('--expose-gc');
  await setImmediate();
  runInNewContext('gc')();
  stop.abort();
  await expect(watching).resolves.toBeUndefined();
});

const MESSAGE = {
  name: 'A. Twice',
  group: 'Judge - Round 1',
  url: 'https://judge.invalid/1/A',
  memoryLimit: 64,
  timeLimit: 1500,
  tests: [{ input: '1\n', output: '2\n' }],
  input: { type: 'stdin' },
  output: { type: 'stdout' },
  batch: { id: 'one', size: 1 },
};

const FROM_EXTENSION = { 'content-type': 'application/json', origin: 'chrome-extension://abcdef' };

/** Resolves to the status. Unlike fetch, this can set the host. */
const post = (port, body, headers = {}, method = 'POST') =>
  new Promise((resolve, reject) => {
    const options = { host: '127.0.0.1', port, method, headers: { ...FROM_EXTENSION, ...headers } };
    request(options, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end(typeof body === 'string' ? body : JSON.stringify(body));
  });

describe('listen', () => {
  test('a click and a save give a verdict, and then the command for a stress test', async () => {
    const directory = folderWith();
    const template = fileWith('template.py', '# start here\n');
    const { next, stop } = start(['listen', '--port', '0', '--template', template], directory);
    const { port } = await next();
    expect(await post(port, MESSAGE)).toBe(200);
    expect(await next()).toMatchObject({ event: 'received', source: 'a-twice/main.py', samples: 1 });

    writeFileSync(join(directory, 'a-twice/main.py'), DOUBLE);
    expect(await next()).toMatchObject({
      verdict: 'AC',
      limits: { timeMs: 1500, memoryKiB: 65536 },
      stress: expect.stringContaining('assize stress ./a-twice ./a-twice/main.py --reference ./a-twice/brute.py'),
    });

    writeFileSync(join(directory, 'a-twice/samples/1.ans'), '3\n');
    const failed = await next();
    expect([failed.verdict, failed.stress]).toEqual(['WA', undefined]);

    rmSync(join(directory, 'a-twice/main.py'));
    rmSync(join(directory, 'a-twice'), { recursive: true });
    await post(port, MESSAGE);
    expect(await next()).toMatchObject({ event: 'received', isNew: true });
    writeFileSync(join(directory, 'a-twice/other.py'), DOUBLE);
    expect(await next()).toMatchObject({ verdict: 'AC', source: 'a-twice/other.py' });
    expect(await stop()).toBe(0);
  });

  test('what a web page can send is refused, and so is too much', async () => {
    const received = [];
    const handlers = { onProblem: async (message) => void received.push(message), onRefusal: () => undefined };
    const { port, close } = await startServer(0, handlers);
    onTestFinished(close);
    expect(await post(port, MESSAGE, { origin: 'https://page.invalid' })).toBe(403);
    expect(await post(port, MESSAGE, { origin: 'null' })).toBe(403);
    expect(await post(port, '', { origin: `http://localhost:${port}` }, 'OPTIONS')).toBe(403);
    expect(await post(port, MESSAGE, { host: `page.invalid:${port}` })).toBe(403);
    expect(await post(port, MESSAGE, { 'content-type': 'text/plain' })).toBe(415);
    expect(await post(port, '{')).toBe(400);
    expect(await post(port, { ...MESSAGE, tests: 'none' })).toBe(422);
    expect(await post(port, { ...MESSAGE, tests: Array(201).fill(MESSAGE.tests[0]) })).toBe(422);
    expect(await post(port, '{}', { 'content-length': 17 << 20 })).toBe(413);
    expect(received).toEqual([]);

    const statuses = [];
    while (statuses.length < 301) {
      statuses.push(await post(port, MESSAGE, { origin: 'moz-extension://1b-2c', host: `localhost:${port}` }));
    }
    expect([statuses[0], statuses.at(-1)]).toEqual([200, 429]);
    await expect(startServer(port, handlers)).rejects.toThrow(/it is in use.*Give --port/);
  });

  test.each([
    ['../../up', 'up'],
    ['/', 'problem'],
    ['-rf .\u001b[2J', 'rf-x1b-2j'],
    ['Задача Б', 'задача-б'],
    ['𠮷'.repeat(300), '𠮷'.repeat(50)],
  ])('the name %j stays inside the directory', (name, folderName) => {
    const directory = folderWith();
    saveProblem(directory, { ...MESSAGE, name });
    expect(readdirSync(directory)).toEqual([folderName]);
  });

  test("the user's files, folders and links are never written", () => {
    const elsewhere = folderWith();
    const directory = folderWith({ 'a-twice/mine.txt': 'mine' });
    symlinkSync(elsewhere, join(directory, 'a-twice-2'));
    const starter = { name: 'main.py', content: Buffer.from('# start') };
    const { folder, source } = saveProblem(directory, MESSAGE, starter);
    expect(folder).toBe(join(directory, 'a-twice-3'));

    writeFileSync(source, DOUBLE);
    writeFileSync(join(folder, 'samples/1.in'), 'edited');
    rmSync(join(folder, 'samples/1.ans'));
    const again = saveProblem(
      directory,
      { ...MESSAGE, tests: [...MESSAGE.tests, { input: '2', output: '4' }] },
      starter,
    );
    expect(again).toMatchObject({ folder, isNew: false, notes: [expect.stringContaining('samples/1')] });
    expect(readFileSync(source, 'utf8')).toBe(DOUBLE);
    expect(readFileSync(join(folder, 'samples/1.in'), 'utf8')).toBe('edited');
    expect(existsSync(join(folder, 'samples/1.ans'))).toBe(false);
    expect(readFileSync(join(folder, 'samples/2.in'), 'utf8')).toBe('2\n');
    expect(saveProblem(directory, { ...MESSAGE, url: 'https://judge.invalid/2/A' }).folder).toMatch(/-4$/);

    rmSync(join(folder, 'samples'), { recursive: true });
    symlinkSync(elsewhere, join(folder, 'samples'));
    expect(() => saveProblem(directory, MESSAGE)).toThrow('a file or a link');
    expect(readdirSync(elsewhere)).toEqual([]);
  });

  test('a notation that the contestant adds to companion.yaml is read, and checked', async () => {
    const { folder } = saveProblem(folderWith(), MESSAGE);
    appendFileSync(join(folder, 'companion.yaml'), 'input: n:1..1e9');
    expect((await loadProblem(folder)).notation).toBe('n:1..1e9');
    appendFileSync(join(folder, 'companion.yaml'), '; a[m]:1..9');
    await expect(loadProblem(folder)).rejects.toThrow(/companion\.yaml/);
  });

  test('a new folder of tests is a change only once it holds a test', async () => {
    const { folder } = saveProblem(folderWith(), MESSAGE, undefined);
    const problem = new ChangingProblem(() => loadProblem(folder));
    await problem.read();
    mkdirSync(join(folder, 'tests'));
    expect(await problem.hasChanged()).toBe(false);
    writeFileSync(join(folder, 'tests/1.in'), '2\n');
    writeFileSync(join(folder, 'tests/1.ans'), '4\n');
    expect(await problem.hasChanged()).toBe(true);
  });

  test('the folder loads with what the page said, and only samples/ and tests/ hold tests', async () => {
    const { folder, notes } = saveProblem(folderWith(), {
      ...MESSAGE,
      name: 'B: "yes" # no',
      interactive: true,
      timeLimit: null,
      languages: { java: { mainClass: 'Solution', taskClass: 'BYesNo' } },
      tests: [{ input: '1\n', output: '0.333333\n' }],
      input: { type: 'file', fileName: 'cow.in' },
      output: { type: 'file', fileName: '../cow.out' },
    });
    mkdirSync(join(folder, 'tests'));
    for (const name of ['big.in', 'tests/mine.in', 'tests/mine.ans']) {
      writeFileSync(join(folder, name), '1\n');
    }
    const problem = await loadProblem(folder);
    expect(problem).toMatchObject({
      title: 'B: "yes" # no',
      limits: { timeMs: 2000, memoryBytes: 64 << 20 },
      checker: { name: 'floats' },
      warnings: [expect.stringContaining('is interactive')],
    });
    expect(problem.io).toEqual({ inputFile: 'cow.in' });
    expect(problem.testPlan.tests.map(({ name }) => name)).toEqual(['sample/1', 'tests/mine']);
    expect(notes).toHaveLength(5);
    expect(notes).toContain('In Java, the site needs the class to be named Solution.');
  });
});
