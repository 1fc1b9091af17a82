// Hashing a class's passwords takes minutes, so accounts are added and reset in batches that outlive the request.
import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import { AssizeError, messageOf } from '../../../support/errors.js';
import { counted, MIB } from '../../../support/units.js';
import type { User } from '../../db/users.js';
import { runTask } from '../../tasks/process/run-task.js';
import type { Roster, RosterFile } from '../../tasks/read-roster.js';
import type { Core } from '../core.js';
import { ServiceError } from '../service-error.js';
import { ExpiringMap } from './expiring-map.js';
import { namesOf, recordAbout, requireSelected } from './manage.js';
import { keyOfName } from './names.js';
import type { Account } from './new-users.js';
import { checkUsers, type NewUser } from './new-users.js';
import { isOrganiser, ROLES } from './roles.js';
import { findExisting, type HashedUser, saveUsers, withPasswordHash } from './save-users.js';

export const KEEP_HOURS = 4;
/** The batches in memory hold at most so many people together. */
const MAX_HELD_USERS = 50_000;

type BatchState =
  | { status: 'review' }
  | { status: 'working'; hashed: number; total: number }
  | { status: 'done'; accounts: Account[]; skipped: NewUser[] }
  | { status: 'failed'; message: string };

export interface Batch {
  id: string;
  organiser: User;
  title: string;
  /** Those who have no account, and those who have. */
  fresh: NewUser[];
  existing: NewUser[];
  warnings: string[];
  state: BatchState;
  expiresAt: number;
}

const asInvalid = (error: unknown): unknown =>
  error instanceof AssizeError && error.fault !== 'system' ? new ServiceError('invalid', error.message) : error;

/** A batch is only ever in memory, since it holds passwords, and only its organiser can see it. */
export class AccountBatches {
  readonly #core: Core;
  readonly #batches = new ExpiringMap<string, Batch>(KEEP_HOURS * 3_600_000);
  readonly #stop = new AbortController();
  /** One hash at a time for all batches together, which leaves the other threads to those who sign in. */
  readonly #inTurn = pLimit(1);

  constructor(core: Core) {
    this.#core = core;
    core.onClose(() => this.#stop.abort());
  }

  allOf({ id }: User): Batch[] {
    return this.#batches.values().filter(({ organiser }) => organiser.id === id);
  }

  get(organiser: User, id: string): Batch {
    const batch = this.#batches.get(id);
    if (batch?.organiser.id !== organiser.id) {
      throw new ServiceError(
        'not-found',
        `This list is gone. Passwords are kept for ${KEEP_HOURS} hours, or until the server stops. Reset the accounts to get new ones.`,
      );
    }
    return batch;
  }

  async reviewRoster(organiser: User, file: RosterFile): Promise<Batch> {
    const options = { title: 'Reading the roster', timeMs: 45_000, heapBytes: 512 * MIB, signal: this.#stop.signal };
    const { users, warnings } = await runTask<RosterFile, Roster>('read-roster', file, options).catch(
      (error: unknown) => Promise.reject(asInvalid(error)),
    );
    return this.#hold(await this.#plan(organiser, `Import of ${file.name}`, users, warnings));
  }

  async reviewReset(organiser: User, ids: readonly number[]): Promise<Batch> {
    const rows = await this.#core.db.users.findByIds(ids);
    requireSelected(rows);
    const users = rows.map(({ name }) => ({ name }));
    return this.#hold(await this.#plan(organiser, `Reset of ${counted(users.length, 'account')}`, users, []));
  }

  /** Resolves once the account is made. */
  async addOne(organiser: User, user: NewUser): Promise<Batch> {
    let users: NewUser[];
    try {
      users = checkUsers([user]);
    } catch (error) {
      throw asInvalid(error);
    }
    const batch = await this.#plan(organiser, `New account for ${namesOf(users)}`, users, []);
    if (batch.fresh.length === 0) {
      throw new ServiceError('conflict', `"${namesOf(users)}" already has an account. Reset it, or use another name.`);
    }
    await this.start(this.#hold(batch), false);
    return batch;
  }

  /** Does nothing if the batch has been started. Resolves when it is done or has failed. */
  async start(batch: Batch, resetsExisting: boolean): Promise<void> {
    if (batch.state.status !== 'review') {
      return;
    }
    const users = resetsExisting ? [...batch.fresh, ...batch.existing] : batch.fresh;
    const hashed: HashedUser[] = [];
    try {
      for (const user of users) {
        this.#setState(batch, { status: 'working', hashed: hashed.length, total: users.length });
        hashed.push(await this.#inTurn(withPasswordHash, user));
        this.#stop.signal.throwIfAborted();
        if (this.#batches.get(batch.id) === undefined) {
          return;
        }
      }
      await this.#save(batch, hashed);
    } catch (error) {
      this.#setState(batch, { status: 'failed', message: messageOf(error) });
    }
  }

  /** If it is being worked on, that stops and no account changes. */
  forget({ id }: Batch): void {
    this.#batches.delete(id);
  }

  async #plan(organiser: User, title: string, users: NewUser[], warnings: string[]): Promise<Batch> {
    const rows = await findExisting(this.#core.db.users, users);
    const idOf = ({ name }: NewUser): number | undefined => rows.get(keyOfName(name))?.id;
    // A reset would sign the organiser out before they had seen their new password.
    const isListed = users.some((user) => idOf(user) === organiser.id);
    return {
      id: randomUUID(),
      organiser,
      title,
      fresh: users.filter((user) => idOf(user) === undefined),
      existing: users.filter((user) => idOf(user) !== undefined && idOf(user) !== organiser.id),
      warnings: isListed ? [...warnings, 'Your own account is left out. Change it on your account page.'] : warnings,
      state: { status: 'review' },
      expiresAt: 0,
    };
  }

  #hold(batch: Batch): Batch {
    const all = [...this.#batches.values(), batch];
    if (all.reduce((sum, { fresh, existing }) => sum + fresh.length + existing.length, 0) > MAX_HELD_USERS) {
      throw new ServiceError('conflict', 'The server holds too many lists of accounts. Forget an earlier one first.');
    }
    this.#setState(batch, batch.state);
    return batch;
  }

  /** Each change starts the batch's time again. */
  #setState(batch: Batch, state: BatchState): void {
    this.#batches.set(batch.id, batch);
    Object.assign(batch, { state, expiresAt: this.#batches.expiryOf(batch.id) });
  }

  async #save(batch: Batch, hashed: readonly HashedUser[]): Promise<void> {
    const { db, contests, warn } = this.#core;
    const { added, reset, oldRows } = await db.users.edit(async (editor) => {
      // A batch leaves its organiser's account out, so this also shows that the site keeps an organiser.
      const [owner] = await editor.findByIds([batch.organiser.id]);
      if (owner === undefined || owner.disabled || !isOrganiser(owner)) {
        throw new ServiceError('forbidden', 'You stopped being an organiser before the passwords were made.');
      }
      const rows = await findExisting(editor, hashed);
      const reviewed = new Set(batch.existing.map(({ name }) => name));
      // An account that was made since the review is skipped, since the organiser has not agreed to reset it.
      const fresh = hashed.filter(({ name }) => !rows.has(keyOfName(name)));
      const existing = hashed.filter(({ name }) => reviewed.has(name));
      return {
        added: await saveUsers(editor, fresh, rows),
        reset: await saveUsers(editor, existing, rows),
        oldRows: rows,
      };
    });
    const accounts = [...added, ...reset];
    const savedKeys = new Set(accounts.map(({ name }) => keyOfName(name)));
    const skipped = [...batch.fresh, ...batch.existing].filter(({ name }) => !savedKeys.has(keyOfName(name)));
    for (const [verb, users] of Object.entries({ Added: added, Reset: reset })) {
      for (const role of ROLES) {
        const ofRole = users.filter((user) => user.role === role);
        // The accounts are saved, so their passwords must be shown even if the log cannot be written.
        await recordAbout(db.audit, batch.organiser, `${verb}, as ${role}:`, ofRole).catch((error: unknown) =>
          warn(`The log could not be written: ${messageOf(error)}`),
        );
      }
    }
    const inOtherRole = reset.flatMap(({ name, role }) => {
      const old = oldRows.get(keyOfName(name));
      return old === undefined || old.role === role ? [] : old.id;
    });
    await contests.reloadForRoles(inOtherRole);
    this.#setState(batch, { status: 'done', accounts, skipped });
  }
}
