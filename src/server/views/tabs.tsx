import type { ComponentChildren, VNode } from 'preact';
import type { PageProps } from './context.js';

interface TabsProps extends PageProps {
  /** For a screen reader. */
  label: string;
  /** Addresses by their text. A link with no address is left out. */
  links: Record<string, string | undefined>;
  /** What follows a link's text, such as a count. */
  extras?: Record<string, ComponentChildren>;
}

/** The current tab is the one with the longest address that the page's own starts with. */
export const Tabs = ({ context: { path }, label, links, extras = {} }: TabsProps): VNode => {
  const tabs = Object.entries(links).flatMap(([text, to]) => (to === undefined ? [] : { text, to }));
  const [current] = tabs.filter(({ to }) => `${path}/`.startsWith(`${to}/`)).sort((a, b) => b.to.length - a.to.length);
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <a href={tab.to} aria-current={tab === current ? 'page' : undefined}>
          {tab.text}
          {extras[tab.text]}
        </a>
      ))}
    </nav>
  );
};
