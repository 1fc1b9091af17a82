import { createHash } from 'node:crypto';
import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { printableLine } from '../../support/text.js';
import { THEME_CSS } from './theme.js';

export interface Page {
  title: string;
  /** Follows the theme. Like `script`, it is written as it is, so it must never hold a user's text. */
  css?: string;
  /** Runs once the body is parsed. */
  script?: string;
  children: ComponentChildren;
}

const allow = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** A whole document that can load nothing and run only its own style and script. Style attributes do not work in it. */
export const renderPage = ({ title, css = '', script, children }: Page): string => {
  const style = THEME_CSS + css;
  const scripts = script === undefined ? "'none'" : allow(script);
  const policy = `default-src 'none'; base-uri 'none'; style-src ${allow(style)}; script-src ${scripts}`;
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
