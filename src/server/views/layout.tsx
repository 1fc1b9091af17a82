import type { ComponentChildren, VNode } from 'preact';
import { policyOf, renderPage } from '../../report/html/page.js';
import type { User } from '../services/accounts/users.js';
import { phaseOf } from '../services/contest.js';
import { isOrganiser, type Site } from '../services/site.js';
import { enliven } from './browser.js';
import { SITE_CSS } from './css.js';

/** Who is looking, and at what. */
export interface Visit {
  site: Site;
  user: User | undefined;
  formToken: string;
  path: string;
}

const LOOK = { css: SITE_CSS, script: `(${enliven})()`, isServed: true };
const POLICY = policyOf(LOOK);

export const Time = ({ at }: { at: Date | number }): VNode => {
  const text = new Date(at).toISOString();
  return <time dateTime={text}>{text.slice(0, 19).replace('T', ' ')} UTC</time>;
};

/** The part of a page that is fetched again every `everyMs`, until that is zero. */
export const Live = ({ everyMs, children }: { everyMs: number; children: ComponentChildren }): VNode => (
  <div id="live" data-live={everyMs}>
    {children}
  </div>
);

export const Action = ({ visit, to, children }: { visit: Visit; to: string; children: ComponentChildren }): VNode => (
  <form method="post" action={to}>
    <input type="hidden" name="token" value={visit.formToken} />
    <button type="submit">{children}</button>
  </form>
);

export const Table = ({
  head,
  kind,
  children,
}: {
  head: ComponentChildren;
  kind?: string;
  children: ComponentChildren;
}): VNode => (
  <div class="card scroll">
    <table class={kind}>
      <thead>
        <tr>{head}</tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  </div>
);

export const problemPath = (id: string): string => `/problems/${encodeURIComponent(id)}`;

/** A stored submission may be in a language that is no longer set up. */
export const languageName = ({ site }: Visit, id: string): string =>
  site.parts.languages.find((language) => language.id === id)?.name ?? id;

export const Schedule = ({ site }: { site: Site }): VNode | null => {
  const { contest } = site.parts;
  const phase = phaseOf(contest);
  const words = {
    before: 'The contest starts at',
    running: 'The contest ends at',
    over: 'The contest ended at',
    practice: '',
  }[phase];
  return contest === undefined ? null : (
    <p class="muted">
      {words} <Time at={phase === 'before' ? contest.start : contest.end} />.
    </p>
  );
};

export const ErrorView = ({ message }: { message: string }): VNode => (
  <div class="card narrow">
    <h1>Sorry</h1>
    <p role="alert">{message}</p>
    <a href="/">Back to the problems</a>
  </div>
);

const Navigation = ({ visit, user }: { visit: Visit; user: User }): VNode => {
  const links = [
    ['/', 'Problems'],
    ['/submissions', 'Submissions'],
    ['/scoreboard', 'Scoreboard'],
    ...(isOrganiser(user) ? [['/organiser', 'Organiser']] : []),
  ];
  return (
    <>
      <nav>
        {links.map(([path, name]) => (
          <a href={path} aria-current={path === visit.path ? 'page' : undefined}>
            {name}
          </a>
        ))}
      </nav>
      <span class="muted who">{user.name}</span>
      <Action visit={visit} to="/sign-out">
        Sign out
      </Action>
    </>
  );
};

export const renderSitePage = (visit: Visit, title: string, content: VNode): { html: string; policy: string } => {
  const children = (
    <>
      <header class="top no-print">
        <div class="wrap">
          <a class="brand" href="/">
            {visit.site.parts.title}
          </a>
          {visit.user && <Navigation visit={visit} user={visit.user} />}
        </div>
      </header>
      <main>{content}</main>
    </>
  );
  return { html: renderPage({ ...LOOK, title: `${title} · ${visit.site.parts.title}`, children }), policy: POLICY };
};
