import { setImmediate } from 'node:timers/promises';
import { inBatches } from '../../../support/in-batches.js';
import { listNames } from '../../../support/text.js';
import type { AuditStore } from '../../db/audit.js';
import type { User, UserRow } from '../../db/users.js';
import type { Core } from '../core.js';
import { ServiceError } from '../service-error.js';

/** The names follow `action` in the log. */
const CHANGES = {
  organiser: { set: { role: 'organiser' }, action: 'Gave the role of organiser to' },
  contestant: { set: { role: 'contestant' }, action: 'Gave the role of contestant to' },
  disable: { set: { disabled: 1 }, action: 'Disabled' },
  enable: { set: { disabled: 0 }, action: 'Enabled' },
} as const;

export type AccountChange = keyof typeof CHANGES;

const NAMES_IN_A_LINE = 20;

type Named = readonly { name: string }[];

export const namesOf = (users: Named): string =>
  listNames(
    users.map(({ name }) => name),
    NAMES_IN_A_LINE,
  );

/** Takes as many lines of the log as the names need, so that a search finds each of them. */
export const recordAbout = async (audit: AuditStore, organiser: User, action: string, users: Named): Promise<void> => {
  for (const batch of inBatches(users, NAMES_IN_A_LINE)) {
    await audit.record(organiser, `${action} ${namesOf(batch)}`);
    // Each write waits for the disk, and other requests need their turn.
    await setImmediate();
  }
};

export const requireSelected = (users: readonly UserRow[]): void => {
  if (users.length === 0) {
    throw new ServiceError('invalid', 'Tick at least one account first.');
  }
};

/** Resolves to a sentence that says what was done. */
export const changeAccounts = async (
  { db, contests }: Core,
  organiser: User,
  ids: readonly number[],
  change: AccountChange,
): Promise<string> => {
  const users = await db.users.findByIds(ids);
  requireSelected(users);
  const { set, action } = CHANGES[change];
  await db.users.edit(async (editor) => {
    await editor.change(ids, set);
    // Checked in the same transaction, so that two organisers cannot remove each other at once.
    if (!(await editor.hasOrganiser())) {
      throw new ServiceError('conflict', 'That would leave the site with no organiser. Make another one first.');
    }
  });
  if ('role' in set) {
    await contests.reloadForRoles(ids);
  }
  await recordAbout(db.audit, organiser, action, users);
  return `${action} ${namesOf(users)}.`;
};
