import { groupBy } from '../../support/group-by.js';
import { compareNames } from '../../support/text.js';
import type { ListedFile } from './listed-file.js';
import { personKey } from './names.js';
import type { PathInfo } from './path-info.js';

export interface OwnedFile {
  file: ListedFile;
  info: PathInfo;
}

/** Whether the files come from two accounts in one scope, and so from two people with the same name. */
const hasNamesakes = (files: readonly OwnedFile[]): boolean => {
  const accounts = files.flatMap(({ info }) => info.account ?? []);
  return [...groupBy(accounts, ({ scope }) => scope).values()].some((group) =>
    group.some(({ id }) => id !== group[0]?.id),
  );
};

/** Each contestant's display name and files, sorted by name. */
export const groupByPerson = (files: readonly OwnedFile[]): [string, OwnedFile[]][] => {
  const names = new Set(files.map(({ info }) => personKey(info.contestant)));
  // `ana (1)` is Ana's attempt only if there is also an `ana`. `team1` and `team2` are always two people.
  const nameOf = ({ info: { contestant, isExplicit } }: OwnedFile): string => {
    const base = contestant.replace(/( ?\(\d+\)|[ _-]v\d+| - copy)+$/i, '');
    return (
      !isExplicit && base !== '' && (names.has(personKey(base)) || /v\d+$/i.test(contestant)) ? base : contestant
    ).trim();
  };
  const people = [...groupBy(files, (file) => personKey(nameOf(file))).values()].flatMap(
    (own): [string, OwnedFile[]][] => {
      const name = own.map(nameOf).sort()[0] ?? '';
      return hasNamesakes(own)
        ? [...groupBy(own, ({ info: { account } }) => (account === undefined ? name : `${name} (${account.id})`))]
        : [[name, own]];
    },
  );
  return people.sort(([a], [b]) => compareNames(a.toLowerCase(), b.toLowerCase()));
};
