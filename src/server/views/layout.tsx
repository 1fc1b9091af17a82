import type { ComponentChildren, VNode } from 'preact';
import { printableLine } from '../../support/text.js';
import { PostButton } from './components.js';
import { isForOrganiser, type PageProps } from './context.js';

const NavigationLink = ({ context, to, children }: PageProps & { to: string; children: string }): VNode => (
  <a href={to} aria-current={to === context.path ? 'page' : undefined}>
    {children}
  </a>
);

const Navigation = ({ context, userName }: PageProps & { userName: string }): VNode => (
  <>
    <nav>
      <NavigationLink context={context} to="/">
        Problems
      </NavigationLink>
      <NavigationLink context={context} to="/submissions">
        Submissions
      </NavigationLink>
      <NavigationLink context={context} to="/scoreboard">
        Scoreboard
      </NavigationLink>
      {isForOrganiser(context) && (
        <NavigationLink context={context} to="/organiser">
          Organiser
        </NavigationLink>
      )}
    </nav>
    <span class="muted user-name">{userName}</span>
    <PostButton context={context} to="/sign-out">
      Sign out
    </PostButton>
  </>
);

export const Layout = ({
  context,
  title,
  children,
}: PageProps & { title: string; children: ComponentChildren }): VNode => (
  <html lang="en">
    <head>
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>{printableLine(`${title} · ${context.siteTitle}`)}</title>
      <link rel="stylesheet" href="/assets/site.css" nonce={context.nonces.style} />
      <script defer src="/assets/site.js" nonce={context.nonces.script} />
    </head>
    <body>
      <header class="top no-print">
        <div class="wrap">
          <a class="brand" href="/">
            {context.siteTitle}
          </a>
          {context.user && <Navigation context={context} userName={context.user.name} />}
        </div>
      </header>
      <main>{children}</main>
    </body>
  </html>
);
