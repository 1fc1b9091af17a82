import { execa } from 'execa';
import { expect, test } from 'vitest';
import { quoteWord } from '../../src/cli/shell.js';
import { assize, cliPath } from '../helpers/cli.js';
import { folderWith } from '../helpers/files.js';

/** What bash offers for the last word, with the script installed. The login shell is zsh, which must not matter. */
const completeInBash = async (line) => {
  const words = ['assize', ...line.split(' ')];
  const script = `
    assize() { ${quoteWord(process.execPath)} ${quoteWord(cliPath())} "$@"; }
    eval "$(assize completion bash)"
    COMP_WORDS=(${words.map(quoteWord).join(' ')})
    COMP_CWORD=${words.length - 1}
    _assize_yargs_completions
    echo "\${COMPREPLY[*]}"`;
  const cwd = folderWith({ 'prog.cpp': '' });
  const { stdout, stderr } = await execa('bash', ['-c', script], { cwd, env: { SHELL: '/bin/zsh' } });
  expect(stderr).toBe('');
  return stdout;
};

test.each([
  ['g', 'grade generate'],
  ['judge', 'judge'],
  ['help ju', 'judge'],
  ['judge --t', '--transcript --time-limit'],
  ['judge --jobs x --no-a', '--no-all'],
  ['judge a b --scoring ', 'all each'],
  ['judge a b --scoring = e', 'each'],
  ['report r -f m', 'markdown'],
  ['user ', 'add'],
  ['judge wi', 'willows'],
  ['judge -aj 2 wi', 'willows'],
  ['grade class -p a --problem wi', 'willows'],
  ['stress p', 'potions prog.cpp'],
])('"assize %s" completes to %s', async (line, expected) => {
  expect(await completeInBash(line)).toBe(expected);
});

test.each(['judge willows ', 'judge willows wi', 'judge ./', 'judge --config ', 'grade ', 'judge -- -'])(
  '"assize %s" leaves the shell to complete a file name',
  async (line) => {
    expect(await completeInBash(line)).toBe('');
  },
);

test('the script is for the login shell unless another is named', async () => {
  const env = { SHELL: '/bin/zsh' };
  expect((await assize(['completion'], { env })).stdout).toMatch(/^#compdef assize/);
  expect((await assize(['completion', 'bash'], { env })).stdout).toContain('complete -o bashdefault -o default');
});
