import { join } from 'node:path';
import { findPlainStatement } from '../../src/formats/statement-files.js';
import { translationsOf } from '../../src/statement/languages.js';
import { renderStatement } from '../../src/statement/render.js';
import { folderWith } from '../helpers/files.js';

/** Renders in this process. In `html`, a formula is the TeX that KaTeX was given, and styles are back in attributes. */
export const renderIn = async (
  directory,
  { statement = findPlainStatement(directory), samples = [], secrets = [] } = {},
) => {
  const rendering = await renderStatement({
    problem: { title: 'Title', limits: { timeMs: 1500 }, samples },
    statement,
    translation: translationsOf(statement.files)[0],
    directory,
    secretPaths: secrets.map((name) => join(directory, name)),
    filesUrl: '/files',
  });
  const styleOf = (number) => RegExp(`"${number}"\\]\\{(.*?)\\}`).exec(rendering.css)[1];
  const html = replaceFormulas(rendering.html)
    .replace(/data-style="(\d+)"/g, (_, number) => `style="${styleOf(number)}"`)
    .replace(/\/files\/\w+\//g, '/files/')
    .trim();
  const served = [...rendering.files.values()].map(({ name }) => name);
  return { ...rendering, raw: rendering.html, html, served };
};

const replaceFormulas = (html) => {
  const start = html.search(/<span class="katex(-display)?">/);
  if (start === -1) {
    return html;
  }
  let depth = 0;
  const end = [...html.slice(start).matchAll(/<span|<\/span>/g)].find(([tag]) => {
    depth += tag === '<span' ? 1 : -1;
    return depth === 0;
  });
  const [, tex] = /<annotation[^>]*>(.*?)<\/annotation>/s.exec(html.slice(start));
  return `${html.slice(0, start)}<tex>${tex}</tex>${replaceFormulas(html.slice(start + end.index + end[0].length))}`;
};

export const render = (files, options?) => renderIn(folderWith(files), options);
