// A package's statement as HTML that is safe to put in a page. It may be slow, and take much memory, on a bad package.
import { basename, relative } from 'node:path';
import { toHtml } from 'hast-util-to-html';
import { readTextFile } from '../formats/text-file.js';
import type { ProblemSpec } from '../model/problem.js';
import type { StatementSpec } from '../model/statement.js';
import { isWithin } from '../support/files.js';
import { printableLine, quoted, shorten } from '../support/text.js';
import { formatSize, MIB } from '../support/units.js';
import { type FileRules, type ServedFile, StatementFiles } from './files.js';
import { fitHeadings } from './headings.js';
import type { Translation } from './languages.js';
import { resolveLinks } from './links.js';
import { placeSamples, type SampleSetup } from './samples.js';
import { sanitise } from './sanitise.js';
import type { Source } from './source.js';
import { extractStyles } from './styles.js';
import { type Content, elementsIn, hasClass, MARKS, replaceElements } from './tree.js';

const MAX_WARNINGS = 50;
const MAX_SAMPLES = 100;
const MAX_ATTACHMENTS = 200;
const MAX_HTML_LENGTH = 4 * MIB;

export interface RenderRequest extends FileRules {
  problem: Pick<ProblemSpec, 'title' | 'limits' | 'samples' | 'function' | 'notation'>;
  statement: StatementSpec;
  translation: Pick<Translation, 'language' | 'text'>;
}

export interface Rendering {
  /** The text and the samples. */
  html: string;
  /** The style sheet that `html` needs, inside an element with the id `statement`. */
  css: string;
  attachments: { name: string; url: string }[];
  /** By the key in each one's address. */
  files: Map<string, ServedFile>;
  /** For organisers. */
  warnings: string[];
  /** Whether the text has visible gaps. */
  isPartial: boolean;
}

// Each is loaded when it is needed, since loading takes longer than rendering.
const read = async (source: Source): Promise<Content[]> => {
  switch (source.format) {
    case 'latex':
      return (await import('./latex/convert.js')).convertLatex(readTextFile(source.path), source);
    case 'polygon':
      return (await import('./polygon.js')).readPolygon(source);
    case 'html':
      return (await import('./html.js')).readHtml(source);
    default:
      return (await import('./markdown.js')).readMarkdown(source);
  }
};

const renderText = async (source: Source, attachments: Rendering['attachments']): Promise<Content[]> => {
  const safe = replaceElements(sanitise(await read(source), source), ({ tagName, children }) =>
    tagName === 'p' && children.length === 0 ? [] : undefined,
  );
  const urls = new Map(attachments.map(({ name, url }) => [basename(name), url]));
  const linked = resolveLinks(fitHeadings(safe, source.title), source, urls);
  const hasPdf = elementsIn(linked).some(({ properties }) => properties.pdfPath !== undefined);
  const nodes = hasPdf ? (await import('./pdf-figures.js')).drawPdfFigures(linked, source) : linked;
  const hasMaths = elementsIn(nodes).some(
    (node) => hasClass(node, MARKS.maths) || hasClass(node, MARKS.displayedMaths),
  );
  return hasMaths ? (await import('./maths.js')).typesetMaths(nodes, source) : nodes;
};

const callDescriber = async ({ problem }: RenderRequest): Promise<SampleSetup['describeCall']> => {
  const { function: signature, notation } = problem;
  if (signature === undefined || notation === undefined) {
    return () => undefined;
  }
  const { describeSample } = await import('../drivers/example.js');
  return (sample) => describeSample(signature, notation, sample);
};

/** Rejects if the text cannot be read at all. What is wrong with a part of it is a warning. */
export const renderStatement = async (request: RenderRequest): Promise<Rendering> => {
  const { problem, statement, translation, directory } = request;
  const { text, language } = translation;
  const files = new StatementFiles(request, text?.path, statement.imageFolders);
  const warnings = new Set<string>();
  const warn = (message: string): void => void warnings.add(shorten(printableLine(message), 500));
  const file = text && isWithin(text.path, directory) ? relative(directory, text.path) : 'The statement';
  const warnOfText = (message: string): void => warn(`${file}: ${message}`);
  const atMost = <Item>(items: readonly Item[], most: number, what: string): Item[] => {
    if (items.length > most) {
      warn(`Only the first ${most} of ${items.length} ${what} are shown. Attach the rest as one zip.`);
    }
    return items.slice(0, most);
  };

  const attachments = atMost(statement.attachments, MAX_ATTACHMENTS, 'attachments').flatMap(({ name, path }) => {
    if (!files.mayAttach(path)) {
      warn(
        `The attachment ${quoted(name)} is left out: it is a test, a solution or a link to no file of the package. Attach a copy, if it is public.`,
      );
      return [];
    }
    return { name, url: files.serve(path, name) };
  });
  const { title, limits } = problem;
  const context = { language, title, timeLimitMs: limits.timeMs, constants: statement.constants, files };
  const body = text === undefined ? [] : await renderText({ ...text, ...context, warn: warnOfText }, attachments);
  const nodes = placeSamples(body, {
    samples: atMost(statement.samples ?? problem.samples, MAX_SAMPLES, 'samples'),
    files,
    describeCall: await callDescriber(request),
    warn: warnOfText,
  });
  const css = extractStyles(nodes);
  const html = toHtml(nodes);
  if (html.length + css.length > MAX_HTML_LENGTH) {
    throw new Error(`it makes a page of over ${formatSize(MAX_HTML_LENGTH)}`);
  }
  const isPartial = elementsIn(nodes).some((node) => hasClass(node, 'gap'));
  // Hydro keeps a statement's images among its attachments.
  const images = new Set(elementsIn(nodes).map(({ properties }) => properties.src));
  const listed = attachments.filter(({ url }) => !images.has(url));
  return {
    html,
    css,
    attachments: listed,
    files: files.served,
    warnings: [...warnings].slice(0, MAX_WARNINGS),
    isPartial,
  };
};
