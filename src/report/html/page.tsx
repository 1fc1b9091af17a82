import { createHash } from 'node:crypto';
import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { readAsset } from '../../support/assets.js';
import { printableLine } from '../../support/text.js';

interface Page {
  title: string;
  /** The name of a bundle of src/web/. */
  styleSheet: string;
  /** The name of a bundle of src/web/, which runs once the body is parsed. */
  script?: string;
  children: ComponentChildren;
}

const hashSource = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** A self-contained document. Its policy lets it load nothing, and forbids style attributes and other scripts. */
export const renderPage = ({ title, styleSheet, script, children }: Page): string => {
  const style = readAsset(styleSheet);
  const code = script === undefined ? undefined : readAsset(script);
  const scriptSource = code === undefined ? "'none'" : hashSource(code);
  const policy = `default-src 'none'; base-uri 'none'; style-src ${hashSource(style)}; script-src ${scriptSource}`;
  return `<!doctype html>${renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={policy} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{printableLine(title)}</title>
        <style dangerouslySetInnerHTML={{ __html: style }} />
      </head>
      <body>
        {children}
        {code !== undefined && <script dangerouslySetInnerHTML={{ __html: code }} />}
      </body>
    </html>,
  )}\n`;
};
