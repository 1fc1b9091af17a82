import { compareNames } from '../../support/text.js';
import { type Found, groupBy } from './found.js';
import { fold } from './names.js';
import type { Place } from './place.js';

export interface Owned {
  file: Found;
  place: Place;
}

/** Two accounts with one name, where ids do not change, are two people. */
const hasNamesakes = (files: readonly Owned[]): boolean => {
  const accounts = files.flatMap(({ place }) => place.account ?? []);
  return [...groupBy(accounts, ({ scope }) => scope).values()].some((group) =>
    group.some(({ id }) => id !== group[0]?.id),
  );
};

/** Each contestant's files, by the name to show, in order. */
export const groupByPerson = (files: readonly Owned[]): [string, Owned[]][] => {
  const names = new Set(files.map(({ place }) => fold(place.contestant)));
  // `ana (1)` is an attempt of Ana's only beside `ana`. `team1` and `team2` are always two.
  const nameOf = ({ place: { contestant, isStated } }: Owned): string => {
    const base = contestant.replace(/( ?\(\d+\)|[ _-]v\d+| - copy)+$/i, '');
    return (
      !isStated && base !== '' && (names.has(fold(base)) || /v\d+$/i.test(contestant)) ? base : contestant
    ).trim();
  };
  const people = [...groupBy(files, (file) => fold(nameOf(file))).values()].flatMap((own): [string, Owned[]][] => {
    const name = own.map(nameOf).sort()[0] ?? '';
    return hasNamesakes(own)
      ? [...groupBy(own, ({ place: { account } }) => (account === undefined ? name : `${name} (${account.id})`))]
      : [[name, own]];
  });
  return people.sort(([a], [b]) => compareNames(a.toLowerCase(), b.toLowerCase()));
};
