import { createHash } from 'node:crypto';
import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { readAsset } from '../../support/assets.js';
import { printableLine } from '../../support/text.js';

export interface Page {
  title: string;
  /** Follows the theme. Like `script`, it is written as it is, so it must never hold a user's text. */
  css?: string;
  /** Runs once the body is parsed. */
  script?: string;
  /** It may fetch from, and send forms to, the server that it came from. */
  isServed?: boolean;
  children: ComponentChildren;
}

const allow = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** A page can load nothing, and run only its own style and script. Style attributes do not work in it. */
export const policyOf = ({ css = '', script, isServed }: Omit<Page, 'title' | 'children'>): string => {
  const scripts = script === undefined ? "'none'" : allow(script);
  const server = isServed ? "; connect-src 'self'; form-action 'self'" : '';
  return `default-src 'none'; base-uri 'none'; style-src ${allow(readAsset('theme.css') + css)}; script-src ${scripts}${server}`;
};

/** A whole document, with its policy. */
export const renderPage = (page: Page): string => {
  const { title, css = '', script, children } = page;
  const [style, policy] = [readAsset('theme.css') + css, policyOf(page)];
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
        {script !== undefined && <script dangerouslySetInnerHTML={{ __html: script }} />}
      </body>
    </html>,
  )}\n`;
};
