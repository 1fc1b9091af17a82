import type { ComponentChildren, VNode } from 'preact';
import { Emblem, ICON_URL } from '../../report/html/emblem.js';
import { printableLine } from '../../support/text.js';
import { Notice } from './components.js';
import { ContestBar } from './contest-bar.js';
import { isForOrganiser, type PageProps } from './context.js';
import { PostButton } from './forms.js';
import { Tabs } from './tabs.js';

export interface LayoutProps extends PageProps {
  title: string;
  /** The names of further scripts and style sheets of src/web/, as in `site-editor.js`. */
  bundles?: readonly string[];
  /** In place of the contest's name and tabs. */
  bar?: VNode;
  children: ComponentChildren;
}

const Masthead = ({ context }: PageProps): VNode => (
  <div class="masthead">
    <div class="wrap">
      <a class="brand" href="/">
        <Emblem />
        {context.siteTitle}
      </a>
      {context.user && (
        <>
          <Tabs
            context={context}
            label="Site"
            links={{
              Contests: '/contests',
              History: '/submissions',
              Organiser: isForOrganiser(context) ? '/organiser' : undefined,
            }}
          />
          <a class="user-name" href="/account" title="Your account">
            {context.user.name}
          </a>
          <PostButton context={context} to="/sign-out">
            Sign out
          </PostButton>
        </>
      )}
    </div>
  </div>
);

export const Layout = ({ context, title, bundles = [], bar, children }: LayoutProps): VNode => (
  <html lang="en">
    <head>
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>{printableLine(`${title} · ${context.siteTitle}`)}</title>
      <link rel="icon" href={ICON_URL} />
      {['site.css', 'site.js', ...bundles].map((name) =>
        name.endsWith('.css') ? (
          <link rel="stylesheet" href={`/assets/${name}`} nonce={context.nonces.style} />
        ) : (
          <script defer src={`/assets/${name}`} nonce={context.nonces.script} />
        ),
      )}
    </head>
    <body data-contest={context.contest?.id} data-read-at={context.readAt}>
      <header class="no-print">
        <a class="skip" href="#main">
          Skip to the content
        </a>
        <Masthead context={context} />
        {bar ?? (context.contest && <ContestBar context={context} contest={context.contest} />)}
      </header>
      <main id="main">
        {context.notice && (
          <div role="status" class="no-print">
            <Notice kind="done">{context.notice}</Notice>
          </div>
        )}
        {children}
      </main>
    </body>
  </html>
);
