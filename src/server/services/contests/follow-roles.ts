import { messageOf } from '../../../support/errors.js';
import type { Core } from '../core.js';

const INTERVAL_MS = 1000;

/** `assize user add` can change a role from another process, and a contest's participants depend on roles. */
export const followRoles = async ({ db, contests, warn, onClose }: Core): Promise<void> => {
  const readOrganisers = (): Promise<number[]> => db.users.idsOf({ search: '', role: 'organiser' });
  let revision = await db.users.revision();
  let organisers = await readOrganisers();

  const check = async (): Promise<void> => {
    const newRevision = await db.users.revision();
    if (newRevision === revision) {
      return;
    }
    const before = organisers;
    const after = await readOrganisers();
    await contests.reloadForRoles([...before, ...after].filter((id) => before.includes(id) !== after.includes(id)));
    revision = newRevision;
    organisers = after;
  };

  let checking = Promise.resolve();
  const timer = setInterval(() => {
    checking = checking.then(check).catch((error) => warn(`The accounts cannot be read: ${messageOf(error)}`));
  }, INTERVAL_MS);
  onClose(() => {
    clearInterval(timer);
    return checking;
  });
};
