import { groupBy } from '../../../support/group-by.js';
import { sharedFolders } from '../listed-file.js';
import { type CourseSystem, type Entry, matchNames } from './course-system.js';
import { parseTimes, uploadAt } from './times.js';

/** Text with a year in it and a time of day at its end. It has no ` - `, which parts the name from it. */
const TIME = String.raw`(?=(?:(?! - ).){0,30}\b(?:19|20)\d\d\b)(?:(?! - ).){6,40}?[\s:_.h]\d{2,6}(?:\s?[ap]\.?\s?m\.?)?`;

/** `1001-77 - Ana Lee - Mar 9, 2026 1115 AM`, as a folder or before ` - sum.py`. The numbers are the user's and the assignment's. */
const NAME = new RegExp(
  String.raw`^(?<id>\d+)-(?<assignment>\d+) - (?<person>.+?) ?- (?<time>${TIME})(?<copy> ?\(\d+\))?(?: - (?<ownName>.+)|\.zip)?$`,
  'iu',
);

/** A group's uploads have one id, and the name of whichever member handed each in: `Group 1 - Ana Lee`. */
const nameOfAccount = (names: readonly string[]): string => {
  const shared = sharedFolders(names.map((name) => [...name.split(' - '), '']));
  return shared.length > 0 ? shared.join(' - ') : [...new Set(names)].sort().join(', ');
};

export const brightspace: CourseSystem = (folder) => {
  const matches = matchNames(folder, NAME);
  if (matches.length === 0) {
    return [];
  }
  const accountOf = ({ groups }: (typeof matches)[number]): string => `${groups.id}-${groups.assignment}`;
  const names = new Map(
    [...groupBy(matches, accountOf)].map(([key, own]) => [
      key,
      nameOfAccount(own.map(({ groups }) => groups.person ?? '')),
    ]),
  );
  const times = parseTimes(matches.map(({ groups }) => groups.time ?? ''));
  const uploads = matches.map((match, at): Entry => {
    const { id = '', time, copy = '', ownName } = match.groups;
    const owner = {
      contestant: names.get(accountOf(match)) ?? '',
      account: { id, scope: '' },
      upload: uploadAt(`${accountOf(match)} ${time}${copy}`, times[at]),
      ownName: ownName ?? (folder.files.has(match.name) ? match.name : undefined),
    };
    return { name: match.name, owners: [owner] };
  });
  return [...uploads, { name: 'index.html', owners: [], reason: "It is Brightspace's list of the uploads." }];
};
