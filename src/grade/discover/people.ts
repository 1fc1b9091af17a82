import { groupBy } from '../../support/group-by.js';
import { compareNames } from '../../support/text.js';
import type { ListedFile } from './listed-file.js';
import { personKey } from './names.js';
import type { PathInfo } from './path-info.js';

export interface OwnedFile {
  file: ListedFile;
  info: PathInfo;
}

/** Whether downloads that number people anew are of different classes: they have one problem, and few names in common. */
const areSeparateClasses = (files: readonly OwnedFile[], problemCount: number): boolean => {
  const numbered = files.filter(({ info }) => info.account !== undefined);
  const people = [...groupBy(numbered, ({ info }) => personKey(info.contestant)).values()];
  const inSeveral = people.filter((own) => new Set(own.map(({ info }) => info.account?.scope)).size > 1);
  return problemCount === 1 && inSeveral.length <= people.length / 3;
};

/** Whether the files come from two accounts in one scope, and so from two people with the same name. */
const hasNamesakes = (files: readonly OwnedFile[], isOneScope: boolean): boolean => {
  const accounts = files.flatMap(({ info }) => info.account ?? []);
  return [...groupBy(accounts, ({ scope }) => (isOneScope ? '' : scope)).values()].some((group) =>
    group.some(({ id }) => id !== group[0]?.id),
  );
};

/** Without what marks another copy of someone's folder, as in `ana (1)`. */
export const withoutCopyMark = (name: string): string => name.replace(/( ?\(\d+\)|[ _-]v\d+| - copy)+$/i, '');

/** Each contestant's display name and files, sorted by name. */
export const groupByPerson = (files: readonly OwnedFile[], problemCount: number): [string, OwnedFile[]][] => {
  const names = new Set(files.map(({ info }) => personKey(info.contestant)));
  // `ana (1)` is Ana's attempt only if there is also an `ana`. `team1` and `team2` are always two people.
  const nameOf = ({ info: { contestant, isExplicit } }: OwnedFile): string => {
    const base = withoutCopyMark(contestant);
    return (
      !isExplicit && base !== '' && (names.has(personKey(base)) || /v\d+$/i.test(contestant)) ? base : contestant
    ).trim();
  };
  const isOneScope = areSeparateClasses(files, problemCount);
  const people = [...groupBy(files, (file) => personKey(nameOf(file))).values()].flatMap(
    (own): [string, OwnedFile[]][] => {
      const name = own.map(nameOf).sort()[0] ?? '';
      return hasNamesakes(own, isOneScope)
        ? [...groupBy(own, ({ info: { account } }) => (account === undefined ? name : `${name} (${account.id})`))]
        : [[name, own]];
    },
  );
  return people.sort(([a], [b]) => compareNames(a.toLowerCase(), b.toLowerCase()));
};
