// Polygon keeps a statement as sections of LaTeX: in one problem-properties.json, or each in a file of its own.
import * as z from 'zod/mini';
import { readTextFile } from '../formats/text-file.js';
import { convertLatex } from './latex/convert.js';
import type { Source } from './source.js';
import type { Content } from './tree.js';

const SECTIONS = ['name', 'legend', 'input', 'output', 'interaction', 'scoring', 'notes'] as const;

type Sections = Partial<Record<(typeof SECTIONS)[number], string | null | undefined>>;

const properties = z.object(Object.fromEntries(SECTIONS.map((name) => [name, z.nullish(z.string())])));

const readSections = ({ path, files }: Source): Sections => {
  if (path.endsWith('.json')) {
    const { data } = z.safeParse(properties, JSON.parse(readTextFile(path)));
    if (data === undefined) {
      throw new Error('its sections are not text');
    }
    return data;
  }
  const found = SECTIONS.map((name) => [name, files.find(`${name}.tex`)] as const);
  return Object.fromEntries(found.map(([name, file]) => [name, file && readTextFile(file)]));
};

export const readPolygon = (source: Source): Content[] => {
  const { name, legend, input, output, interaction, scoring, notes } = readSections(source);
  const under = (heading: string, body: Sections['input']): string => (body?.trim() ? `${heading}\n${body}` : '');
  const parts = [
    // A name is plain text, so it may hold what LaTeX would misread.
    `\\problemname{${name?.trim().replace(/(?<!\\)[%#&_]/g, '\\$&') ?? ''}}`,
    legend,
    under('\\InputFile', input),
    under('\\OutputFile', output),
    under('\\Interaction', interaction),
    under('\\Scoring', scoring),
    '\\remainingsamples',
    under('\\Note', notes),
  ];
  return convertLatex(parts.join('\n\n').replace(/\r\n?/g, '\n').replaceAll('$$$', '$'), source);
};
