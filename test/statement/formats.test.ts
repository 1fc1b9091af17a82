import { expect, test } from 'vitest';
import { readTask } from '../../src/formats/library-checker/statement.js';
import { loadProblem } from '../../src/formats/load.js';
import { acceptedLanguages, chooseTranslation, translationsOf } from '../../src/statement/languages.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { render, renderIn } from './render.js';

const textOf = (html) =>
  html
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();

const open = async (files) => {
  const problem = await loadProblem(folderWith(files));
  const rendering = await renderIn(problem.directory, problem);
  const languages = translationsOf(problem.statement.files).map(({ language }) => language);
  const attached = rendering.attachments.map(({ name }) => name);
  return { ...rendering, text: textOf(rendering.html), languages, attached };
};

test.each([
  ['# Title\n# Input\n### A', '<h2>Input</h2>\n<h3>A</h3>'],
  ['# Input\na<!-- b -->', '<h2>Input</h2>\n<p>a</p>'],
  ['---\ntitle: x\n---\nvector<int> a<b and c>d <i>e</i>', '<p>vector&#x3C;int> a&#x3C;b and c>d <i>e</i></p>'],
  ['<center>$a<b$ for $5 or $6</center>', '<center><tex>a&#x3C;b</tex> for $5 or $6</center>'],
  ['`{{nextsample}}` ~a~', '<p><code>{{nextsample}}</code> ~a~</p>'],
  ['a <!-- x\n\ny --> b `<!--`\n\n`-->`', '<p>a  b <code>&#x3C;!--</code></p>\n<p><code>--></code></p>'],
  ['<p hidden>x</p><p>a<b style="display: none">x</b></p>', '<p>a</p>'],
  ['$ a_i $, $b \\le 1 $', '<p><tex> a_i </tex>, <tex>b \\le 1 </tex></p>'],
  ['5$ for $ 6 or 7$ + 8$', '<p>5$ for $ 6 or 7$ + 8$</p>'],
  ['![x](a%20b.png){width=50%}', '<p><img alt="x" src="/files/a%20b.png" style="width:50%"></p>'],
])('Markdown %j', async (markdown, html) => {
  expect(await render({ 'statement.md': markdown, 'a b.png': '' })).toMatchObject({ html, warnings: [] });
});

test('a footnote in Markdown leads to its text', async () => {
  const { html } = await render({ 'statement.md': 'a[^1]\n\n[^1]: b' });
  expect(html).toMatch(/href="#(statement-fn1)".*id="\1"[^>]*><p>b/s);
});

test('HTML has its formulas typeset, outside code', async () => {
  const page = '<!doctype html><html><head><title>x</title></head><body>$$$a &lt; b$$$ \\(c\\) <code>$d$</code></body>';
  expect((await render({ 'statement.html': page })).html).toBe('<tex>a &#x3C; b</tex> <tex>c</tex> <code>$d$</code>');
});

const KATTIS = {
  'problem.yaml': 'problem_format_version: 2025-09\nname: Title\nlimits: { time_limit: 1 }\nconstants: { n: 7 }\n',
  'data/secret/1.in': '0',
  'data/secret/1.ans': '0',
  ...Object.fromEntries(
    [1, 2, 3].flatMap((n) => [
      [`data/sample/${n}.in`, `i${n}`],
      [`data/sample/${n}.ans`, `o${n}`],
    ]),
  ),
};

test.each([
  ['problem.en.md', '{{n}}\n\n{{nextsample}}\n\nb {{remainingsamples}} c'],
  ['problem.en.tex', '\\problemname{}\\constant{n}\\nextsample b\\remainingsamples c'],
])('Kattis %s has its constants, and its samples where it asks', async (name, text) => {
  const files = { [`statement/${name}`]: text, 'statement/problem.sv.pdf': '', 'attachments/tool.py': '' };
  expect(await open({ ...KATTIS, ...files })).toMatchObject({
    text: '7 Sample 1 Input i1 Output o1 b Sample 2 Input i2 Output o2 Sample 3 Input i3 Output o3 c',
    languages: ['en', 'sv'],
    attached: ['tool.py'],
    warnings: [],
  });
});

test("a Kattis interaction is shown by turn and pass, and the interactor's files are not", async () => {
  const { text, attached } = await open({
    ...KATTIS,
    'problem.yaml': `${KATTIS['problem.yaml']}type: [interactive, multi-pass]\n`,
    'output_validator/v.py': '',
    'statement/problem.en.md': 'a',
    'data/sample/1.interaction': '<1\n<2\n>? 3\n---\n<4\n',
    'data/sample/1.in.download': '',
  });
  expect(text).toBe('a Sample 1 Pass 1 Read 1 2 Write ? 3 Pass 2 Read 4');
  expect(attached).toEqual(['sample/1.in']);
});

test('a sample that is too long to show whole is a download', async () => {
  const { html, served } = await open({
    ...KATTIS,
    'statement/problem.en.md': '',
    'data/sample/1.in': '1 '.repeat(20_000),
  });
  expect(html).toContain('<a href="/files/1.in">Download 1.in');
  expect(served).toEqual(['1.in']);
});

const POLYGON = {
  'problem.xml': `<problem><judging><testset name="tests"><time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
    <test-count>1</test-count><input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests><test method="manual" sample="true"/></tests></testset></judging>
    <files><attachments><file path="files/tool.py"/></attachments></files></problem>`,
  'tests/01': 'real',
  'tests/01.a': 'real',
  'files/tool.py': '',
};
const SECTIONS = { name: 'A & B', legend: '$$$n$$$ \\t{x}', input: 'in', notes: 'note', tutorial: 'SECRET' };

test.each([
  ['statements', { 'problem-properties.json': JSON.stringify({ ...SECTIONS, interaction: null }) }],
  ['statement-sections', Object.fromEntries(Object.entries(SECTIONS).map(([name, text]) => [`${name}.tex`, text]))],
])("Polygon's %s have headings in their language, the author's examples and no tutorial", async (folder, files) => {
  const own = Object.entries({ ...files, 'example.01': 'i', 'example.01.a': 'o' });
  expect(
    await open({ ...POLYGON, ...Object.fromEntries(own.map(([name, text]) => [`${folder}/russian/${name}`, text])) }),
  ).toMatchObject({
    text: 'A &#x26; B n x Входные данные in Sample 1 Input i Output o Примечание note',
    languages: ['ru'],
    attached: ['tool.py'],
    warnings: [],
  });
});

test('a CMS task shows the samples of its LaTeX once, and attaches att/', async () => {
  const rendering = await open({
    'task.yaml': 'name: a\ntitle: Title\ntime_limit: 1\nmemory_limit: 64\nn_input: 1\n',
    'input/input0.txt': '0',
    'output/output0.txt': '0',
    'statement/italian.tex': '\\Examples\\begin{example}\\exmp{1\n\\#}{2}%\n\\end{example}\\Constraints a',
    'statement/spanish.tex': '',
    'statement/logo.pdf': '',
    'statement/input0.txt': '1\n#\n',
    'statement/output0.txt': '2',
    'att/a.cpp': '',
  });
  expect(rendering).toMatchObject({
    text: 'Sample 1 Input 1 # Output 2 Assunzioni a',
    languages: ['it', 'es'],
    attached: ['a.cpp'],
  });
});

test("Hydro's file:// images and sample blocks", async () => {
  const rendering = await open({
    'problem.yaml': 'title: Title\npid: P1\n',
    'testdata/config.yaml': 'time: 1s\nmemory: 64m\n',
    'testdata/1.in': '0',
    'testdata/1.out': '0',
    'problem_zh.md': '![](file://a.png)\n\n```input1\n1\n```\n\n```output1\n2\n```\n',
    'additional_file/a.png': '',
    'additional_file/big.zip': '',
  });
  expect(rendering).toMatchObject({ text: 'Sample 1 Input 1 Output 2', languages: ['zh'], attached: ['big.zip'] });
  expect(rendering.html).toContain('src="/files/a.png"');
});

test('a solution or an answer beside a statement is not taken for a translation', async () => {
  const names = ['problem.md', 'problem_pt_BR.md', 'problem_sol.md', 'problem.ans.txt', 'statement-solution.pdf'];
  const { languages } = await open({
    '1.in': '0',
    '1.ans': '0',
    ...Object.fromEntries(names.map((name) => [name, ''])),
  });
  expect(languages.sort()).toEqual(['pt-BR', 'und']);
});

test("Library Checker's languages, bounds and escapes", async () => {
  const path = fileWith('task.md', '@{lang.en}a@{lang.ja}b@{lang.end} $$c$$ $\\\\{x\\_i\\\\} < @{param.N}$');
  const { files } = readTask(path, new Map([['N', 100_000n]]), []).statement;
  expect(files.map(({ language, content }) => [language, content])).toEqual([
    ['en', 'a $$c$$ $\\{x_i\\} < 10^{5}$'],
    ['ja', 'b $$c$$ $\\{x_i\\} < 10^{5}$'],
  ]);
});

test("DMOJ's tildes are maths", async () => {
  const init = 'test_cases:\n- { in: 1.in, out: 1.out, points: 1 }\n';
  const { html } = await open({ 'init.yml': init, '1.in': '0', '1.out': '0', 'problem.md': '~a_1 * b_1~ ~~c~~' });
  expect(html).toBe('<p><tex>a_1 * b_1</tex> <s>c</s></p>');
});

test.each([
  ['sv-SE,en;q=0.5', ['en', 'sv'], 'sv'],
  ['en;q=0.2,zh-TW', ['en', 'zh_CN', 'zh_TW'], 'zh-TW'],
  ['fr,sv;q=0', ['sv', 'english'], 'en'],
  ['*', ['polish', undefined], 'und'],
  ['', ['polish', 'not a language'.repeat(9)], 'und'],
  ['', ['polish'], 'pl'],
])('a browser that asks for %j among %j gets %s', (header, languages, expected) => {
  const translations = translationsOf(languages.map((language) => ({ path: '', format: 'pdf', language })));
  expect(chooseTranslation(translations, acceptedLanguages(header)).language).toBe(expected);
});
