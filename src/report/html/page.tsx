import { createHash } from 'node:crypto';
import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { readAsset } from '../../support/assets.js';
import { printableLine } from '../../support/text.js';
import { Emblem } from './emblem.js';

interface Page {
  title: string;
  /** The name of a bundle of src/web/. */
  styleSheet: string;
  /** The name of a bundle of src/web/, which runs once the body is parsed. */
  script?: string;
  children: VNode;
  /** The lines of HTML for each `<Streamed />` among the children, in order. */
  streams?: readonly Iterable<string>[];
}

/** Marks the place of a part that may be too large to hold at once. */
export const Streamed = (): VNode => <template data-streamed="" />;

const hashSource = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** The lines of a self-contained document. Its policy lets it load nothing, and forbids style attributes and other scripts. */
export function* pageLines({ title, styleSheet, script, children, streams = [] }: Page): Generator<string> {
  const style = readAsset(styleSheet);
  const code = script === undefined ? undefined : readAsset(script);
  const scriptSource = code === undefined ? "'none'" : hashSource(code);
  const policy = `default-src 'none'; base-uri 'none'; style-src ${hashSource(style)}; script-src ${scriptSource}`;
  const head = renderToString(
    <head>
      <meta charset="utf-8" />
      <meta http-equiv="Content-Security-Policy" content={policy} />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>{printableLine(title)}</title>
      <style dangerouslySetInnerHTML={{ __html: style }} />
    </head>,
  );
  const body = renderToString(
    <body>
      <div class="masthead no-print">
        <div class="wrap">
          <span class="brand">
            <Emblem />
            Assize
          </span>
        </div>
      </div>
      {children}
      {code !== undefined && <script dangerouslySetInnerHTML={{ __html: code }} />}
    </body>,
  );
  const parts = `<!doctype html><html lang="en">${head}${body}</html>`.split(renderToString(<Streamed />));
  for (const [index, part] of parts.entries()) {
    yield part;
    yield* streams[index] ?? [];
  }
}

export const renderPage = (page: Page): string => `${[...pageLines(page)].join('')}\n`;
