// The three renderers of statements, side by side.
import { Chalk } from 'chalk';
import { describe, expect, test } from 'vitest';
import { markdownToLatex } from '../../src/author/export/latex.js';
import { renderMarkdown } from '../../src/report/terminal/markdown.js';
import { replaceImageAddresses, withoutTitle } from '../../src/support/markdown.js';
import { render } from '../statement/render.js';

const show = (markdown, width = 60) => renderMarkdown(markdown, { paint: new Chalk({ level: 0 }), width });

const html = async (markdown) => (await render({ 'statement.md': markdown })).html;

const SPANS = [
  ['$a \\mid b$', 'a | b', '$a \\mid b$', '<tex>a \\mid b</tex>'],
  ['$|s| \\le 9$', '|s| ≤ 9', '$|s| \\le 9$', '<tex>|s| \\le 9</tex>'],
  ['$$|x|$$', '|x|', '$$|x|$$', '<tex>|x|</tex>'],
  ['`a || b`', 'a || b', '\\texttt{a \\textbar{}\\textbar{} b}', '<code>a || b</code>'],
  ['``a`|b``', 'a`|b', '\\texttt{a`\\textbar{}b}', '<code>a`|b</code>'],
  ['$a*b*c$', 'a*b*c', '$a*b*c$', '<tex>a*b*c</tex>'],
  ['*x $a*b$*', 'x a*b', '\\emph{x $a*b$}', '<em>x <tex>a*b</tex></em>'],
  ['**`a**b`**', 'a**b', '\\textbf{\\texttt{a**b}}', '<strong><code>a**b</code></strong>'],
  ['$n![a](b)$', 'n![a](b)', '$n![a](b)$', '<tex>n![a](b)</tex>'],
  ['`$x$ ---`', '$x$ ---', '\\texttt{\\$x\\$ -{}-{}-}', '<code>$x$ ---</code>'],
  ['[$a]$](//u)', 'a] (//u)', '\\href{//u}{$a]$}', '<a href="//u" rel="noreferrer"><tex>a]</tex></a>'],
  ['\\$a\\|b\\$', '$a|b$', '\\$a\\textbar{}b\\$', '$a|b$'],
];

describe.each(SPANS)('%s', (span, text, latex, markup) => {
  test('in a paragraph', async () => {
    expect(show(span)).toEqual([text]);
    expect(markdownToLatex(span)).toBe(latex);
    expect(await html(span)).toBe(`<p>${markup}</p>`);
  });

  test('in the header and the body of a table', async () => {
    const table = `| ${span} | x |\n|---|---|\n| ${span} | y |`;
    expect(show(table)).toEqual([`  ${text}  x`, `  ${text}  y`]);
    expect(markdownToLatex(table)).toContain(`\n${latex} & x \\\\ \\hline\n${latex} & y \\\\ \\hline\n`);
    expect(await html(table)).toContain(`<th>${markup}</th>\n<th>x</th>`);
    expect(await html(table)).toContain(`<td>${markup}</td>\n<td>y</td>`);
  });
});

test('a table keeps its prices apart, and reads an escaped pipe as GitHub does', () => {
  expect(show('|a|b|\n|-|-|\n|5$|x$|\n|$\\|s\\|$|`\\|`|')).toEqual(['  a    b', '  5$   x$', '  |s|  |']);
  expect(show('$\\|v\\|$')).toEqual(['‖v‖']);
});

test('a pipe stays in its cell in a quoted table, and stays a pipe in a code block', () => {
  expect(show('> a | b\n> --|--\n> $|x|$ | 1')).toEqual(['>   a    b', '>   |x|  1']);
  expect(show('```\n|a|\n|-|\n|$|x|$|\n```')).toEqual(['  |a|', '  |-|', '  |$|x|$|']);
});

test('columns are aligned', async () => {
  const table = '| n | m |\n|--:|:-:|\n| 100 | 1 |';
  expect(show(table)).toEqual(['    n  m', '  100  1']);
  expect(markdownToLatex(table)).toContain('{|r|c|}');
  expect(await html(table)).toContain('<td style="text-align:right">100</td>\n<td style="text-align:center">1</td>');
});

test('the lines of a displayed formula start no list, heading or quote', async () => {
  const markdown = 'So\n$$\na\n=\nb\n+ c\n\n> d\n$$\nholds.';
  expect(show(markdown)).toEqual(['So', 'a = b + c > d', 'holds.']);
  expect(markdownToLatex(markdown)).toBe('So\n$$\na\n=\nb\n+ c\n> d\n$$\nholds.');
  expect(await html(markdown)).toBe('<p>So\n<tex>\na\n=\nb\n+ c\n\n> d\n</tex>\nholds.</p>');
});

test('a displayed formula may start in a sentence or a list, and a stray $$ starts none', () => {
  expect(show('- So $$a\n  - b$$\n- c')).toEqual(['• So', '  a - b', '• c']);
  expect(markdownToLatex('A\n===\n$$\nb\n$$')).toBe('\\section*{A}\n\n$$\nb\n$$');
  expect(show('Pay $$\n\n- or $$')).toEqual(['Pay $$', '', '• or $$']);
  expect(show('`$$`\n- `$$`')).toEqual(['$$', '• $$']);
  expect(show('So $$a\n$$ and\n\n## B\n\n$$b$$')).toEqual(['So', 'a', 'and', '', 'B', '', 'b']);
});

test('lists nest, and keep their numbers', () => {
  const markdown = '3. one two three\n   - [a]\n4. b';
  expect(show(markdown, 12)).toEqual(['3. one two', '   three', '   • [a]', '4. b']);
  expect(markdownToLatex(markdown)).toBe(
    '\\begin{enumerate}\n\\item[3.] one two three\n\\begin{itemize}\n\\item{} [a]\n\\end{itemize}\n\\item[4.] b\n\\end{enumerate}',
  );
});

test('no control character reaches the terminal, typed or as an entity', () => {
  const lines = show('\x1b[2J &#x202e; `\x1b` $\x1b$ [a](<\x1b>)\n\n    \x1b');
  expect(lines).toEqual(['\\x1b[2J \\u202e \\x1b \\x1b a (%1B)', '', '  \\x1b']);
});

test('only real images get a new address, and the rest of the text stays as typed', () => {
  const rest = '`![a](a.png)` $n![a](b)$ \\![a](a.png) [a](a.png)\n\n```\n![a](a.png)\n```\n';
  const images = (first, second, third) =>
    `![$a]$](${first} "Title") ![c][c]\n\n> - ![](${second})\n\n${rest}\n[c]: ${third}\n`;
  const addresses = [];
  const replaced = replaceImageAddresses(images('a%20(1).png', '<б в.png>', 'c.png'), (address) =>
    String(addresses.push(address)),
  );
  expect(addresses).toEqual(['a (1).png', 'б в.png', 'c.png']);
  expect(replaced).toBe(images(1, 2, 3));
});

test.each([
  ['\n# Title\n\nText', 'Text'],
  ['Title\n=====\nText', 'Text'],
  ['## Input\nText', '## Input\nText'],
  ['    # code', '    # code'],
])('%j without its title is %j', (markdown, rest) => {
  expect(withoutTitle(markdown)).toBe(rest);
});

test.each([
  '\\begin{alignat}{99999999}a\\end{alignat}',
  '\\begin {alignedat} {1e9}a\\end{alignedat}',
  '\\def\\n{99999999}\\begin{alignat*}{\\n}a\\end{alignat*}',
  '\\def\\e{alignat}\\begin{\\e}{99999999}a\\end{\\e}',
  'x+'.repeat(5001),
])('a formula that would take too much memory is shown as it was typed (%#)', async (formula) => {
  expect(await html(`$$${formula}$$`)).toContain(`<code>${formula}</code>`);
});

test('an ordinary alignat is typeset', async () => {
  expect(await html('$$\\begin{alignat}{2}a&=b&c&=d\\end{alignat}$$')).toContain('<tex>');
});
