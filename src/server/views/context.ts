import type { Language } from '../../languages/language.js';
import { outputs } from '../../languages/outputs.js';
import type { Contest } from '../db/contests.js';
import type { User } from '../db/users.js';
import { isOrganiser } from '../services/accounts/roles.js';

/** The data that every page is given. A view gets all else as props, and makes no query. */
export interface PageContext {
  siteTitle: string;
  /** The one that the page belongs to. */
  contest: Contest | undefined;
  languages: readonly Pick<Language, 'id' | 'name' | 'extensions'>[];
  /** Undefined if nobody is signed in. */
  user: User | undefined;
  formToken: string;
  /** What the form that led to this page has done. */
  notice: string | undefined;
  path: string;
  /** Changes from this time on may be missing from the page. */
  readAt: number;
  /** The content security policy lets only elements with these nonces load. */
  nonces: { script: string; style: string };
}

export interface PageProps {
  context: PageContext;
}

export const isForOrganiser = ({ user }: PageContext): boolean => user !== undefined && isOrganiser(user);

/** A stored submission may be in a language that is no longer set up. */
export const languageName = ({ languages }: PageContext, id: string): string =>
  [...languages, outputs].find((language) => language.id === id)?.name ?? id;
