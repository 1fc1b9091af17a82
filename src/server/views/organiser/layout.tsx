import type { VNode } from 'preact';
import { Layout, type LayoutProps } from '../layout.js';
import { Tabs } from '../tabs.js';

const LINKS = {
  Overview: '/organiser',
  Contests: '/organiser/contests',
  Problems: '/organiser/problems',
  Accounts: '/organiser/accounts',
  Queue: '/organiser/queue',
  Log: '/organiser/log',
  Backup: '/organiser/backup',
};

/** For every page under /organiser. */
export const OrganiserLayout = (props: Omit<LayoutProps, 'bar'>): VNode => (
  <Layout
    {...props}
    bar={
      <div class="bar">
        <div class="wrap">
          <p class="bar-title">Organiser's desk</p>
          <Tabs context={props.context} label="Organiser's desk" links={LINKS} />
        </div>
      </div>
    }
  />
);
