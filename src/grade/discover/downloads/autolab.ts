import { type CourseSystem, matchNames } from './course-system.js';

const EMAIL = String.raw`(?<email>[^@\s]+@[^@\s_]+\.[^@\s_]+)`;

const NAMES = [
  // `ana@example.edu_3_sum.c`. An older server repeats the address.
  new RegExp(String.raw`^${EMAIL}_(?:\k<email>_)?(?<version>\d+)_(?<ownName>.+)$`),
  // Autolab puts the address before the last two parts of the stored name, so `3_my_sum.c` gets it after the version.
  new RegExp(String.raw`^(?<version>\d+)_${EMAIL}_(?<ownName>[^_]*[^_\d][^_]*_[^_]+)$`),
];

export const autolab: CourseSystem = (folder) =>
  NAMES.flatMap((pattern) => matchNames(folder, pattern)).map(({ name, groups: { email = '', version, ownName } }) => ({
    name,
    owners: [
      {
        contestant: email,
        account: { id: email.toLowerCase(), scope: '' },
        upload: { id: `${folder.path}/${version}`, order: Number(version) },
        ownName,
      },
    ],
  }));
