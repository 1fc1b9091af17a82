import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pdfOf } from './pdf.js';
import { render } from './render.js';

const latex = (text, files = {}) => render({ 'statement/problem.tex': text, ...files });
const r = String.raw;

test.each([
  ["``a''~b -- c --- <<d>>", '<p>“a”\u00a0b – c — «d»</p>'],
  [
    r`\texttt{--a 'b'} \verb|%~| \lstinline{a%b}`,
    `<p><code>--a 'b'</code> <code style="white-space:pre-wrap">%~</code> <code style="white-space:pre-wrap">a%b</code></p>`,
  ],
  [r`\"o\'{e}\c c \ss{} 5\% a\_b \^{} \char92`, '<p>öéç ß 5% a_b ^ \\</p>'],
  ['a% no\n  b % no\n\nc\\\\[2mm]d\\\\ [1]', '<p>ab </p><p>c<br>d<br> [1]</p>'],
  [r`{\bf a\par b} c \it{d} e`, '<p><strong>a</strong></p><p><strong>b</strong> c <em>d</em> e</p>'],
  [
    r`$a$$b$ \(c\) $$d$$ $x\text{ if $y$}$`,
    r`<p><tex>a</tex><tex>b</tex> <tex>c</tex> <tex>d</tex> <tex>x\text{ if \(y\)}</tex></p>`,
  ],
  [r`\newcommand{\n}{10^5}\def\p#1#2{(#1,#2)}$\p a\n \le b$`, r`<p><tex>(a,10^5)\le b</tex></p>`],
  [r`\newcommand\f[2][x]{#1#2}\f a \f[y]b {\def\f{z}\f} \f c`, '<p>xa yb z xc</p>'],
  [
    r`\newenvironment{w}[1]{\begin{quote}\bf #1:}{\end{quote}}\begin{w}{a}b\end{w}c`,
    '<blockquote><strong>a:b</strong></blockquote><p>c</p>',
  ],
  [r`\newif\ifa\atrue\ifa a\iffalse b\else c\fi\else d\fi \ifplastex e\else f\fi`, '<p>ace</p>'],
  [
    r`\url{http://a.test/a%20b_c~d} e`,
    '<p><a href="http://a.test/a%20b_c~d" rel="noreferrer">http://a.test/a%20b_c~d</a> e</p>',
  ],
  ['\\begin{lstlisting}[a=b]\n  x % $\n\\end{lstlisting}', '<pre><code>  x % $\n</code></pre>'],
  [
    r`\problemname{Title}\begin{Input}a\end{Input}\subsection*{B}\timelimit`,
    '<h2>Input</h2><p>a</p><h3>B</h3><p>1.5</p>',
  ],
  [
    r`\begin{enumerate}[(a)]\item x\label{i}\item[*] y\end{enumerate}\ref{i}`,
    '<ol type="a"><li value="1">x</li><li class="labelled"><span>*</span>  y</li></ol><p>a</p>',
  ],
  [
    r`\ref{f}\begin{figure}[h]\caption{c}\label{f}\end{figure}`,
    '<p>1</p><figure><figcaption>Figure 1: c</figcaption></figure>',
  ],
  [
    r`a\footnote{b}`,
    '<p>a<sup><a href="#statement-note-1" rel="noreferrer">1</a></sup></p><ol class="footnotes"><li id="statement-note-1">b</li></ol>',
  ],
  [r`\documentclass{article}\begin{document}a\end{document}notes`, '<p>a</p>'],
  [r`a\begin{solution}secret\end{solution}`, '<p>a</p>'],
  [r`a\end{document}x`, '<p>a</p>'],
  [r`\input{part} b\endinput x`, '<p>a b</p>'],
  [r`a\iffalse x\ifstrequal{1}{2}{3}{4}x\fi\let\ifa\iffalse\ifa x\fi\todo[inline]{x}\solution{x}`, '<p>a</p>'],
  [r`\excludecomment{h}\NewEnviron{i}{}a\begin{h}x\end{h}\begin{i}x\end{i}`, '<p>a</p>'],
  [r`\newenvironment{h}{\comment}{\endcomment}a\begin{h}x\end{h}`, '<p>a</p>'],
  ['%\\begin{lstlisting}\n\\begin{Verbatim}{a}\\url{%}\\end{Verbatim}', r`<pre><code>{a}\url{%}</code></pre>`],
  [
    r`\begin{minted}[a]{c++}b\end{minted}\begin{quote}[c]\end{quote}`,
    '<pre><code>b</code></pre><blockquote>[c]</blockquote>',
  ],
  [r`\def\n{200000}\num{\n} \num{1e-6}`, r`<p><tex>200\,000</tex> <tex>1\times10^{-6}</tex></p>`],
  [r`\SI{2.5}{\kilo\metre\per\hour}`, r`<p><tex>2.5\,\mathrm{km/h}</tex></p>`],
  [
    r`\begin{enumerate}\item a\end{enumerate}\begin{enumerate}[resume]\item b\end{enumerate}`,
    '<ol type="1"><li value="1">a</li></ol><ol type="1"><li value="2">b</li></ol>',
  ],
])('%s', async (source, expected) => {
  expect(await latex(source, { 'statement/part.tex': r`a\endinput x` })).toMatchObject({
    html: expected,
    warnings: [],
    isPartial: false,
  });
});

test('references name equations as KaTeX numbers them, and figures', async () => {
  const { html, warnings } = await latex(r`\eqref{b} \ref{c} \cref{f,a}\par\begin{equation}a\label{a}\end{equation}
    \begin{align}x\nonumber\\\begin{cases}1\\2\end{cases}\label{b}\\y\tag{*}\label{c}\\\end{align}
    \begin{figure}\caption{}\label{f}\end{figure}`);
  expect(html).toContain('<p>(2) * Figure\u00a01, Equation\u00a0(1)</p>');
  expect(warnings).toEqual([]);
});

test('footnote marks that come before their texts count up', async () => {
  const { html } = await latex(r`a\footnotemark b\footnotemark\footnotetext{c}\footnotetext{d}`);
  expect(html.replace(/<[^>]*>/g, '')).toBe('a1b2cd');
});

test('what follows an unended \\iffalse is left out', async () => {
  expect(await latex(r`a\iffalse {x\fi} x`)).toMatchObject({
    html: '<p>a</p>',
    warnings: [expect.stringContaining(r`\iffalse has no \fi`)],
  });
});

test('a table keeps its spans, rules and alignment', async () => {
  const { html } = await latex(r`\begin{tabular}{|l*{2}{>{$}r<{$}}}\hline
    \multirow{2}{*}{a} & \multicolumn{2}{c}{b \& c} \\ \cline{2-3} & 1 & 2 \\ \end{tabular}`);
  expect(html.replace(/ class=""|text-align:/g, '').match(/<td.*?<\/td>|<tr>/g)).toEqual([
    '<tr>',
    '<td class="rule-left rule-top" rowspan="2" style="left">a</td>',
    '<td class="rule-top rule-bottom" colspan="2" style="center"> b &#x26; c </td>',
    '<tr>',
    '<td class="rule-top" style="right"><tex> 1 </tex></td>',
    '<td class="rule-top" style="right"><tex> 2 </tex></td>',
  ]);
});

test('an image is found without its extension, and a PNG stands in for a PDF', async () => {
  const files = { 'statement/a.jpg': '', 'statement/b c.pdf': '', 'statement/b c.png': '', 'statement/unused.png': '' };
  const { html, served, warnings } = await latex(
    r`\illustration{.3}{abc/statement/a}{x}\includegraphics[width=.5\textwidth]{b c.pdf}`,
    files,
  );
  expect(html).toContain('<img alt="Figure" src="/files/b%20c.png" style="width:50%">');
  expect({ served, warnings }).toEqual({ served: ['a.jpg', 'b c.png'], warnings: [] });
});

test('a figure that is only a PDF is drawn, from the page and at the size that are asked for', async () => {
  const { html, files, warnings } = await latex(r`\includegraphics{f}\includegraphics[page=2,height=11pt]{f.pdf}`, {
    'statement/f.pdf': pdfOf([11, 11], [22, 11]),
  });
  expect(html.match(/<img.*?>/g)).toEqual([
    '<img width="16" alt="Figure" src="/files/f.pdf.png">',
    '<img alt="Figure" src="/files/f.pdf.png" style="max-height:1.00em">',
  ]);
  const widthOfPng = ({ path }) => readFileSync(path).readUInt32BE(16);
  expect([...files.values()].map(widthOfPng)).toEqual([110, 220]);
  expect(warnings).toEqual([]);
});

test.each([
  [r`\foo{a} b`, r`\foo{a} b`, r`\foo is not known`],
  [r`\begin{odd}a\end{odd}`, r`\begin{odd}a\end{odd}`, 'The environment odd'],
  [r`\begin{tikzpicture}\draw (0,0);\end{tikzpicture}`, '[Drawing not shown]', 'TikZ'],
  [r`\newenvironment{p}{\begin{tikzpicture}}{\end{tikzpicture}}\begin{p}\draw;\end{p}`, '[Drawing not shown]', 'TikZ'],
  [r`$\foo x$`, r`\foo x`, 'Undefined control sequence'],
  [r`$\href{a}{b}$`, r`\href{a}{b}`, 'not allowed in maths'],
  ['5$ a', '5$ a', 'has no partner'],
  [r`\ifjury secret\else b\fi`, r`\ifjury b`, r`\ifjury is not known`],
  [r`\iftoggle{jury}{secret}{b}`, r`\iftoggle b`, r`\iftoggle is not known`],
  [r`\includegraphics{f}`, 'Open the figure f.pdf', 'it is damaged'],
  [r`\constant{n}`, r`\constant{n}`, 'There is no constant "n"'],
])('%s is marked, and organisers are told', async (source, shown, warning) => {
  const { html, warnings, isPartial } = await latex(source, { 'statement/f.pdf': '' });
  expect(html.replace(/<[^>]*>/g, '')).toBe(shown);
  expect(isPartial).toBe(true);
  expect(warnings).toEqual([expect.stringMatching(/^statement\/problem.tex: /)]);
  expect(warnings[0]).toContain(warning);
});

test('a file that includes itself is refused', async () => {
  await expect(latex(r`\input{problem}`)).rejects.toThrow('includes more than');
});
