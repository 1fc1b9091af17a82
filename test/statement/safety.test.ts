import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../helpers/files.js';
import { render, renderIn } from './render.js';

test.each(['statement.md', 'statement.html'])('no script, form or outside style survives in %s', async (name) => {
  const { raw, css } = await render({
    [name]: `<div id="main" class="card" onclick="alert(1)" style="position:fixed;background:url(/alert);color:red">a</div>
<script>alert(1)</script><style>alert{}</style><a href="javascript:alert(1)">b</a><img src=x onerror=alert(1)>
<svg><script>alert(1)</script></svg><iframe srcdoc="alert"></iframe><form action="/alert"><button>c</button></form>
<p style="color:red}</style><script>alert(1)">d</p><base href="/alert"><!-- alert -->`,
  });
  expect(raw + css).not.toMatch(/alert|fixed|card|"main"|<(svg|iframe|form|button|base)| style=/);
  expect(css).toContain('{color:red;');
});

test('a link in Markdown or LaTeX runs no script', async () => {
  expect((await render({ 'statement.md': '[a](javascript:alert(1))' })).html).toBe('<p><a>a</a></p>');
  expect((await render({ 'statement.tex': '\\href{javascript:alert(1)}{a}' })).html).toBe('<p><a>a</a></p>');
});

const FORBIDDEN = [
  '../outside.png',
  '../outside.tex',
  '1.in',
  'gen.py',
  'problem.yaml',
  'data/secret/1.png',
  'cases/1.png',
  'solutions/idea.tex',
  'editorial.pdf',
  'statement/solution.en.tex',
  'statement/.hidden.png',
];

const WAYS = {
  md: (name) => `![](${name}) [a](${name}) <img src="file://${name}">`,
  html: (name) => `<img src="${name}"><a href="${name}">a</a>`,
  tex: (name) =>
    `\\input{${name}}\\includegraphics{${name}}\\verbatiminput{${name}}\\href{${name}}{a}\\exmpfile{${name}}{${name}}`,
};

test.each(['statement', 'statement/problem'].flatMap((stem) => Object.keys(WAYS).map((type) => [stem, type])))(
  '%s.%s reaches no test, solution or file outside the package, by name or by link',
  async (stem, type) => {
    const parent = folderWith(
      Object.fromEntries([...FORBIDDEN, 'cases/1.in'].map((name) => [join('p', name), 'SECRET'])),
    );
    const directory = join(parent, 'p');
    const links = FORBIDDEN.map((name, index) => {
      symlinkSync(join(directory, name), join(directory, `statement/link${index}.png`));
      return `statement/link${index}.png`;
    });
    const names = [...FORBIDDEN, ...links].flatMap((name) => [name, `../${name}`, join(directory, name)]);
    const path = join(directory, `${stem}.${type}`);
    writeFileSync(path, names.map(WAYS[type]).join('\n\n'));
    const { html, served, warnings } = await renderIn(directory, { secrets: ['1.in', 'cases/1.in'] });
    expect(served).toEqual([]);
    expect(html).not.toContain('SECRET');
    expect(warnings[0]).toContain("is not among the statement's files");
  },
);

test('an attachment that is a link to a secret test is left out', async () => {
  const directory = folderWith({ 'statement.md': '[tool](tool.py)', 'attachments/tool.py': '', '1.in': '' });
  symlinkSync('../1.in', join(directory, 'attachments/big.in'));
  const { html, served, warnings } = await renderIn(directory, { secrets: ['1.in'] });
  expect(html).toContain('href="/files/tool.py"');
  expect(served).toEqual(['tool.py']);
  expect(warnings).toEqual([expect.stringContaining('"big.in" is left out')]);
});
