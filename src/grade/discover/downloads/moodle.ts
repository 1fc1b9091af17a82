import { type CourseSystem, matchNames } from './course-system.js';

/** `Ana Lee_17_assignsubmission_file`, as a folder or before a file's name. */
const NAME = /^(?<contestant>.+?)_(?<id>\d+)_assignsubmission_(?:file|onlinetext)(?:_(?<ownName>.*))?$/i;

export const moodle: CourseSystem = (folder) =>
  matchNames(folder, NAME).map(({ name, groups: { contestant = '', id = '', ownName } }) => ({
    name,
    // Moodle numbers people again for each assignment.
    owners: [{ contestant, account: { id, scope: folder.path }, ownName }],
  }));
