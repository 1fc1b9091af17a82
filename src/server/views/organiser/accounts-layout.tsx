import type { VNode } from 'preact';
import type { LayoutProps } from '../layout.js';
import { OrganiserLayout } from './layout.js';

export const ACCOUNTS_PATH = '/organiser/accounts';

export const batchPath = ({ id }: { id: string }): string => `${ACCOUNTS_PATH}/batches/${id}`;

export const AccountsLayout = (props: Omit<LayoutProps, 'bar' | 'bundles'>): VNode => (
  <OrganiserLayout {...props} bundles={['site-accounts.css']} />
);
