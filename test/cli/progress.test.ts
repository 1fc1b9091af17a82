import { PassThrough } from 'node:stream';
import { Chalk } from 'chalk';
import { expect, test } from 'vitest';
import { startProgress } from '../../src/cli/progress.js';

const ERASE_LINE = '\u001b[2K';

const openProgress = async (isLive) => {
  const stream = new PassThrough();
  const screen = { written: '', print: (lines) => stream.write(lines.map((line) => `${line}\n`).join('')) };
  stream.on('data', (chunk) => {
    screen.written += chunk;
  });
  const style = { paint: new Chalk({ level: 0 }), width: 80 };
  return { screen, progress: await startProgress({ stream, style, isLive, print: screen.print }) };
};

test('on a terminal, the next frame does not erase a warning', async () => {
  const { screen, progress } = await openProgress(true);
  progress.report({ title: 'Judging' });
  await expect.poll(() => screen.written).toContain('Judging');
  progress.clear();
  screen.print(['warning']);
  await expect.poll(() => screen.written).toMatch(/warning.*Judging/s);
  progress.stop();
  const [before, after] = screen.written.split('warning');
  expect(before.split('Judging').at(-1)).toContain(ERASE_LINE);
  expect(after.split('Judging')[0]).not.toContain(ERASE_LINE);
});

test('in a pipe, a warning comes after the lines that were reported before it', async () => {
  const { screen, progress } = await openProgress(false);
  progress.report({ title: 'Judging', log: () => 'one' });
  progress.report({ title: 'Judging', log: () => 'two' });
  progress.clear();
  screen.print(['warning']);
  progress.stop();
  await expect.poll(() => screen.written).toBe('Judging\none\ntwo\nwarning\n\n');
});
