// Browsers cannot show a PDF as an image, so PDFium, built as WebAssembly, draws it as a PNG.
import { basename } from 'node:path';
import { init } from '@embedpdf/pdfium';
import type { Element } from 'hast';
import { cachedFile } from '../support/cache.js';
import { messageOf } from '../support/errors.js';
import { readBounded } from '../support/files.js';
import { hashOf } from '../support/hash.js';
import { quoted } from '../support/text.js';
import { MIB } from '../support/units.js';
import type { Source } from './source.js';
import { type Content, element, gap, replaceElements } from './tree.js';

const MAX_PDF_BYTES = 20 * MIB;
/** For all of a statement's figures, well within the rendering's own limit. */
const MAX_CPU_MICROSECONDS = 8_000_000;
/** Twice the width of a statement, for dense screens. */
const MAX_SIDE_PIXELS = 1400;
const MAX_PIXELS_PER_POINT = 10;
/** Keeps a figure in proportion to the text, which is 11 points on paper and 16 pixels here. */
const CSS_PIXELS_PER_POINT = 16 / 11;
const WHITE = 0xffffffff;
const RGBA_ORDER = 0x10;
const PNG_COMPRESSION = 6;

const library = await init({});
library.PDFiumExt_Init();
const { pdfium } = library;
const { malloc, free } = pdfium.wasmExports;

const pngOf = (page: number, width: number, height: number): Buffer => {
  const bitmap = library.FPDFBitmap_Create(width, height, 1);
  library.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  library.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, RGBA_ORDER);
  const [pixels, result] = [library.FPDFBitmap_GetBuffer(bitmap), malloc(4)];
  const size = library.EPDF_PNG_EncodeRGBA(pixels, width, height, width * 4, PNG_COMPRESSION, result);
  const start = pdfium.getValue(result, '*');
  const png = Buffer.from(pdfium.HEAPU8.subarray(start, start + size));
  free(start);
  free(result);
  library.FPDFBitmap_Destroy(bitmap);
  return png;
};

const draw = (path: string, pageNumber: number): { png: Buffer; widthPoints: number } => {
  const pdf = readBounded(path, MAX_PDF_BYTES, 'problem');
  const start = malloc(pdf.length);
  pdfium.HEAPU8.set(pdf, start);
  // PDFium gives 0 for what it cannot open, and its other functions accept that.
  const document = library.FPDF_LoadMemDocument(start, pdf.length, '');
  const page = library.FPDF_LoadPage(document, pageNumber - 1);
  try {
    if (page === 0) {
      throw new Error(`it is damaged or locked, or has no page ${pageNumber}`);
    }
    const [width, height] = [library.FPDF_GetPageWidthF(page), library.FPDF_GetPageHeightF(page)];
    const scale = Math.min(MAX_PIXELS_PER_POINT, MAX_SIDE_PIXELS / Math.max(width, height));
    return { png: pngOf(page, Math.ceil(width * scale), Math.ceil(height * scale)), widthPoints: width };
  } finally {
    library.FPDF_ClosePage(page);
    library.FPDF_CloseDocument(document);
    free(start);
  }
};

/** Replaces the images to which links.ts gave a `pdfPath`. */
export const drawPdfFigures = (nodes: readonly Content[], { files, warn }: Source): Content[] => {
  const before = process.cpuUsage();
  const drawn = new Map<string, { src: string; width: number }>();
  const drawOnce = (path: string, page: number): { src: string; width: number } => {
    const key = `${page} ${path}`;
    const known = drawn.get(key);
    if (known !== undefined) {
      return known;
    }
    if (process.cpuUsage(before).user > MAX_CPU_MICROSECONDS) {
      throw new Error('the figures before it took too long to draw');
    }
    const { png, widthPoints } = draw(path, page);
    const src = files.serveCached(cachedFile('figures', `${hashOf(png)}.png`, png), `${basename(path)}.png`);
    const figure = { src, width: Math.round(widthPoints * CSS_PIXELS_PER_POINT) };
    drawn.set(key, figure);
    return figure;
  };

  return replaceElements(nodes, ({ properties: { pdfPath, pdfPage, ...properties } }): Element | undefined => {
    if (typeof pdfPath !== 'string') {
      return undefined;
    }
    try {
      const { src, width } = drawOnce(pdfPath, Number(pdfPage));
      const hasHeight = properties.height !== undefined || /height/.test(String(properties.style));
      return element('img', { width: hasHeight ? undefined : width, ...properties, src });
    } catch (error) {
      const name = basename(pdfPath);
      const cause = messageOf(error).replace(/\.$/, '');
      warn(`The figure ${quoted(name)} is only linked to: ${cause}. Put a PNG or an SVG of the same name beside it.`);
      return gap(element('a', { href: files.serve(pdfPath) }, `Open the figure ${name}`));
    }
  });
};
