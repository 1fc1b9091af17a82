import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { beforeEach, expect, test } from 'vitest';
import { assize } from '../helpers/cli.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { outcomeOf, sumProblem } from './judging.js';

beforeEach((context) => needs(context, 'python3'));

/** Puts a module where pip would. `folder` is a Python expression. */
const install = async (python, folder, env) => {
  const { stdout } = await execa(python, ['-c', `import site, sysconfig; print(${folder})`], { env });
  mkdirSync(stdout, { recursive: true });
  writeFileSync(join(stdout, 'five.py'), 'VALUE = 5\n');
  return stdout;
};

const outcomeIn = async (env, text) =>
  outcomeOf(JSON.parse((await assize(['judge', sumProblem(), fileWith('main.py', text), '--json'], { env })).stdout));

const IMPORTS = 'import five, decimal\nprint(five.VALUE)\n';

test.for(['--symlinks', '--copies'])('the packages of a venv made with %s, and nothing beside them', async (how) => {
  const venv = folderWith({ 'notes.txt': '5', 'project/own.txt': '5' });
  await execa('python3', ['-m', 'venv', '--without-pip', how, venv]);
  const env = { PATH: `${join(venv, 'bin')}${delimiter}${process.env.PATH}` };
  const packages = await install(join(venv, 'bin/python3'), 'sysconfig.get_path("purelib")', env);
  writeFileSync(join(packages, 'editable.pth'), `${join(venv, 'project')}\n`);
  expect(await outcomeIn(env, IMPORTS)).toBe('AC');
  for (const file of ['notes.txt', 'project/own.txt']) {
    expect(await outcomeIn(env, `print(open('${join(venv, file)}').read())`)).toContain('PermissionError');
  }
});

test("the user's packages, even if the first is installed after the first judgement", async (context) => {
  const { stdout: hasUserSite } = await execa('python3', ['-c', 'import site; print(site.ENABLE_USER_SITE)']);
  context.skip(hasUserSite !== 'True', "this Python leaves out the user's packages");
  const env = { PYTHONUSERBASE: folderWith() };
  expect(await outcomeIn(env, IMPORTS)).toContain('ModuleNotFoundError');
  await install('python3', 'site.getusersitepackages()', env);
  expect(await outcomeIn(env, IMPORTS)).toBe('AC');
});
