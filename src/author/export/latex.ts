// The Markdown that statements use, in the subset of LaTeX that the format asks judges to show.

const SYMBOLS: Readonly<Record<string, string>> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
};

export const escapeLatex = (text: string): string =>
  text.replace(/[\\~^<>|#$%&_{}]/g, (symbol) => SYMBOLS[symbol] ?? `\\${symbol}`);

const SPAN =
  /\\(?<escaped>[!-/:-@[-`{-~])|`(?<code>[^`]+)`|(?<math>\$\$[^$]+\$\$|\$(?!\s)(?:\\.|[^$\\])+(?<!\s)\$)|(?<image>!?)\[(?<label>[^\]]*)\]\((?<url>[^)\s]+)[^)]*\)|(?<strong>\*\*|(?<!\w)__)(?<bold>.+?)\k<strong>|\*(?<starred>[^\s*][^*]*)\*|(?<!\w)_(?<lined>[^\s_][^_]*)_(?!\w)|[\\~^<>|#$%&_{}]/gs;

const inline = (text: string): string =>
  text.replace(SPAN, (whole: string, ...rest: unknown[]) => {
    const { escaped, code, math, image, label, url, bold, starred, lined } = rest.at(-1) as Record<
      string,
      string | undefined
    >;
    if (url !== undefined) {
      return image
        ? `\\includegraphics[width=0.6\\textwidth]{${url}}`
        : `\\href{${url.replace(/[%#]/g, '\\$&')}}{${inline(label!)}}`;
    }
    if (code !== undefined) {
      return `\\texttt{${escapeLatex(code).replaceAll('--', '-{}-')}}`;
    }
    const stressed = bold ?? starred ?? lined;
    return stressed === undefined
      ? (math ?? escapeLatex(escaped ?? whole))
      : `\\${bold ? 'textbf' : 'emph'}{${inline(stressed)}}`;
  });

const within = (name: string, body: string, argument = ''): string =>
  `\\begin{${name}}${argument}\n${body}\n\\end{${name}}`;

const table = (lines: readonly string[]): string => {
  const rows = lines.toSpliced(1, 1).map((line) =>
    line
      .trim()
      .replace(/^\||\|$/g, '')
      .split(/(?<!\\)\|/),
  );
  const body = rows.map((cells) => `${cells.map((cell) => inline(cell.trim())).join(' & ')} \\\\ \\hline`);
  const width = Math.max(...rows.map((cells) => cells.length));
  return within('center', within('tabular', ['\\hline', ...body].join('\n'), `{|${'l|'.repeat(width)}}`));
};

const ITEM = /^[ \t]*(?:[-*+]|\d+[.)])[ \t]+/m;

const block = (text: string): string => {
  const lines = text.split('\n');
  const heading = /^(#{1,6})\s+(.*)$/.exec(text);
  if (heading) {
    return `\\${heading[1]!.length > 2 ? 'sub' : ''}section*{${inline(heading[2]!)}}`;
  }
  if (lines[0]!.includes('|') && /^[\s|:-]+$/.test(lines[1] ?? '')) {
    return table(lines);
  }
  if (text.startsWith('>')) {
    return within('quote', markdownToLatex(text.replace(/^> ?/gm, '')));
  }
  const [lead, ...items] = text.startsWith('$$') ? [text] : text.split(ITEM);
  const kind = /\d/.test(ITEM.exec(text)?.[0] ?? '') ? 'enumerate' : 'itemize';
  const list = items.map((item) => `\\item{} ${inline(item.trim())}`).join('\n');
  return inline(lead!) + (list && within(kind, list));
};

export const markdownToLatex = (markdown: string): string =>
  markdown
    .split(/^```.*\n([\s\S]*?)\n```[ \t]*$/m)
    .flatMap((part, index) =>
      index % 2 === 1
        ? within('verbatim', part)
        : part
            .replace(/^#{1,6} .*$/gm, '\n$&\n')
            .split(/\n\s*\n/)
            .map((text) => text.trim())
            .filter(Boolean)
            .map(block),
    )
    .join('\n\n');
