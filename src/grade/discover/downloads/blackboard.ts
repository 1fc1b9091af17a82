import { groupBy } from '../../../support/group-by.js';
import { KIB } from '../../../support/units.js';
import { type ListedFile, sharedFolders } from '../listed-file.js';
import type { NameParser } from '../names.js';
import { type CourseSystem, type Entry, matchNames } from './course-system.js';
import { uploadAt } from './times.js';

/** `Homework 1_alee_attempt_2026-03-01-10-00-00`, then `_sum.py`, or `.txt` for the receipt. */
const NAME =
  /^(?<head>.+?_.+?)_(?:attempt|poging|versuch|intento|tentativ[aeo])_(?<stamp>\d{4}(?:-\d\d){5})(?:_(?<ownName>.+)|\.\w+)?$/i;

const MAX_RECEIPT_BYTES = 256 * KIB;

/** A receipt starts like `Name: Ana Lee (alee)`. */
const usernameIn = async (receipt: ListedFile | undefined): Promise<string | undefined> => {
  const content = receipt?.content;
  if (typeof content !== 'object' || content.size > MAX_RECEIPT_BYTES) {
    return undefined;
  }
  // Without its receipt, an upload is still told by its name.
  const bytes = await content.read().catch(() => undefined);
  return /^.*\(([^()\n]+)\)\s*$/.exec(bytes?.toString('utf8', 0, KIB).split('\n')[0] ?? '')?.[1];
};

/** Both the title and the username may hold underscores. The title is the part that the names of a class share. */
const findUsernames = (heads: readonly string[], parseName: NameParser): Map<string, string> => {
  const namesProblem = (part: string): boolean => {
    const { problems, byLetter } = parseName(part);
    return problems.length > 0 && !byLetter;
  };
  const startOfTitle = (head: string): string => {
    const parts = head.split('_').slice(0, -1);
    const end = parts.findIndex((part, at) => at > 0 && !/^\d{1,2}$/.test(part) && !namesProblem(part));
    return (end === -1 ? parts : parts.slice(0, end)).join('_');
  };
  const byAssignment = groupBy(new Set(heads), startOfTitle);
  return new Map(
    [...byAssignment.values()].flatMap((group) => {
      const splits = group.map((head) => head.split('_'));
      const shared = sharedFolders(splits);
      // With one name there is nothing to compare, but a username has no spaces, and is no problem's name.
      const isOfTitle = (part: string): boolean => /\s|^\d+$/.test(part) || parseName(part).rest.length === 0;
      const end = group.length === 1 ? shared.findLastIndex((part) => part.length > 1 && isOfTitle(part)) + 1 : 0;
      return splits.map((parts) => [parts.join('_'), parts.slice(end || shared.length).join('_')] as const);
    }),
  );
};

export const blackboard: CourseSystem = async (folder, parseName) => {
  const matches = matchNames(folder, NAME);
  const usernames = findUsernames(
    matches.map(({ groups }) => groups.head ?? ''),
    parseName,
  );
  const isReceipt = ({ name, groups }: (typeof matches)[number]): boolean =>
    groups.ownName === undefined && /\.txt$/i.test(name);
  for (const { name, groups } of matches.filter(isReceipt)) {
    const username = await usernameIn(folder.files.get(name));
    if (username !== undefined && groups.head?.endsWith(`_${username}`)) {
      usernames.set(groups.head, username);
    }
  }
  return matches.map((match): Entry => {
    const { head = '', stamp = '', ownName } = match.groups;
    const contestant = usernames.get(head) ?? head;
    const owner = {
      contestant,
      account: { id: contestant.toLowerCase(), scope: '' },
      assignment: head.slice(0, -contestant.length - 1),
      upload: uploadAt(`${head} ${stamp}`, stamp.replace(/^(.{10})-(..)-(..)-/, '$1T$2:$3:')),
      ownName: ownName ?? (folder.files.has(match.name) ? match.name : undefined),
    };
    return { name: match.name, owners: [owner], ...(isReceipt(match) && { reason: "It is Blackboard's receipt." }) };
  });
};
