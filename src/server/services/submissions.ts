import { basename } from 'node:path';
import pLimit from 'p-limit';
import { MAX_SOURCE_BYTES } from '../../languages/source.js';
import { bytesOfFile, decodeFile } from '../../languages/source-file.js';
import { MissingToolchain } from '../../languages/toolchain.js';
import { OUTPUTS_LANGUAGE } from '../../model/submission.js';
import { withoutSecretHints } from '../../report/public.js';
import { AssizeError } from '../../support/errors.js';
import { required } from '../../support/required.js';
import { printableLine, quoted, shorten } from '../../support/text.js';
import { formatSize } from '../../support/units.js';
import { storedBytesOf } from '../db/stored-bytes.js';
import type { NewSubmission, SubmissionFilter, SubmissionRow, SubmissionWithContents } from '../db/submissions.js';
import type { User } from '../db/users.js';
import { keyOfName } from './accounts/names.js';
import { isOrganiser } from './accounts/roles.js';
import { teamOf } from './contests/rules.js';
import { MAIN_CONTEST } from './contests/service.js';
import type { Core } from './core.js';
import { describeOutputs } from './judging.js';
import type { OpenedProblem } from './problems/access.js';
import { REJUDGE_OWNER } from './queue/dispatcher.js';
import { ServiceError } from './service-error.js';

/** What a user sent, not yet checked. */
export interface Upload {
  /** By default, the one that the user can submit this problem in. */
  contest?: string | undefined;
  problem: string;
  filename: string;
  /** A file's bytes, or text that was typed or pasted. */
  source: Buffer | string;
  language?: string | undefined;
  /** Of a user's uploads with the same key, only the first is stored. */
  requestKey?: string | undefined;
}

export interface SubmissionQuery extends Omit<SubmissionFilter, 'userIds'> {
  /** An account's name. Only an organiser can choose one. */
  account?: string | undefined;
}

const MIN_QUEUE_PLACES_PER_USER = 30;
/** A message may quote what the user sent. */
const MAX_MESSAGE_LENGTH = 400;
/** A program that is imported by its name is saved under it, and a file system takes 255 bytes. */
const MAX_FILENAME_LENGTH = 80;

/** The last part of a path, as printable text. The end is kept, since the extension tells the language. */
const cleanFilename = (path: string): string =>
  printableLine(basename(path.replaceAll('\\', '/')))
    .slice(-MAX_FILENAME_LENGTH)
    .replace(/^\p{Cs}/u, '');

/** Who may submit what, and see which submissions. */
export class SubmissionService {
  readonly #core: Core;
  readonly #oneAtATime = pLimit(1);
  readonly #oneUnpackAtATime = pLimit(1);

  constructor(core: Core) {
    this.#core = core;
  }

  get waitingCount(): number {
    return this.#core.dispatcher.queue.size;
  }

  /** A submission that the user may not see is reported as missing. `result` is null until the submission is done. */
  async get(user: User, id: number): Promise<SubmissionWithContents> {
    const submission = this.#requireVisible(user, await this.#core.db.submissions.find(id));
    const result = submission.status === 'done' ? submission.result : null;
    const isCompeting = !isOrganiser(user) && this.#core.problems.isInPlay(submission.problem);
    return { ...submission, result: result && isCompeting ? withoutSecretHints(result) : result };
  }

  /** The newest first. An organiser gets everyone's submissions, and within a contest a contestant gets their team's. */
  async list(user: User, { account, ...filter }: SubmissionQuery, limit: number): Promise<SubmissionRow[]> {
    const { db } = this.#core;
    if (!isOrganiser(user)) {
      return this.listOwn(user, filter, limit);
    }
    const named = account === undefined ? undefined : await db.users.findByNameKeys([keyOfName(account)]);
    return db.submissions.list({ ...filter, userIds: named?.map(({ id }) => id) }, limit);
  }

  /** The newest first. Within a contest, with those of the user's team. */
  async listOwn(user: User, filter: Omit<SubmissionFilter, 'userIds'>, limit: number): Promise<SubmissionRow[]> {
    const { db } = this.#core;
    const mateIds = this.#teamMatesOf(user, filter.contest ?? null);
    const mates = mateIds.length === 0 ? [] : await db.users.findByIds(mateIds);
    const userIds = [user, ...mates.filter((mate) => !isOrganiser(mate))].map(({ id }) => id);
    return db.submissions.list({ ...filter, userIds }, limit);
  }

  /** Of everyone's, so for organisers only. */
  count(filter: SubmissionFilter): Promise<number> {
    return this.#core.db.submissions.count(filter);
  }

  /** The file as it was sent, but for its line ends. */
  async getFile(user: User, id: number): Promise<{ filename: string; bytes: Buffer }> {
    const { submissions } = this.#core.db;
    // The contents may be large, so they are read only for someone who may have them.
    this.#requireVisible(user, await submissions.findRow(id));
    const { filename, source, sourceBase64 } = required(await submissions.findWithSource(id), `submission ${id}`);
    return { filename, bytes: bytesOfFile({ text: source, base64: sourceBase64 ?? undefined }) };
  }

  /** The id of the submission that an earlier upload with this key made. */
  async findSent(userId: number, requestKey: string | undefined): Promise<number | undefined> {
    return requestKey === undefined
      ? undefined
      : (await this.#core.db.submissions.findByRequestKey(userId, requestKey))?.id;
  }

  /** Turns an upload into a submission for `add`, or throws. The time of this call is the submission's time. */
  async validate(user: User, upload: Upload): Promise<NewSubmission> {
    const createdAt = Date.now();
    const opened = this.#openToSubmit(user, upload);
    const { id: problem, task } = opened.problem;
    const contest = opened.contest?.id ?? null;
    const filename = cleanFilename(upload.filename);
    const common = { userId: user.id, contest, problem, filename, createdAt, requestKey: upload.requestKey };
    if (task === 'output-only') {
      return { ...common, ...(await this.#readOutputs(filename, upload)) };
    }
    if (Buffer.byteLength(upload.source) > MAX_SOURCE_BYTES) {
      throw new ServiceError('too-large', 'A source may be at most 1 MiB.');
    }
    const { text: source, base64 } = decodeFile({ name: filename, content: Buffer.from(upload.source) });
    // Pasted text has no encoding, whatever its coding line says.
    const sourceBase64 = typeof upload.source === 'string' ? null : (base64 ?? null);
    if (source.trim() === '') {
      throw new ServiceError('invalid', 'The source is empty. Paste a program or choose its file.');
    }
    const language = this.#detectLanguage(filename, source, upload.language);
    if (language === OUTPUTS_LANGUAGE) {
      throw new ServiceError('invalid', 'This problem takes a program, not answer files. Choose its language.');
    }
    return { ...common, language, source, sourceBase64 };
  }

  /** Stores and queues a submission. Resolves to its id once it is on the disk. */
  add(submission: NewSubmission): Promise<number> {
    const { db, dispatcher } = this.#core;
    // Otherwise two submissions could both be given the last place in the queue, or overtake each other.
    return this.#oneAtATime(async () => {
      const sentId = await this.findSent(submission.userId, submission.requestKey);
      if (sentId !== undefined) {
        return sentId;
      }
      this.#requireQueuePlace(dispatcher.ownerOf(submission));
      await this.#requireRoom(submission);
      const id = await db.submissions.add(submission);
      dispatcher.add({ ...submission, id });
      return id;
    });
  }

  #teamMatesOf(user: User, contestId: string | null): number[] {
    const contest = this.#core.contests.find(contestId);
    return contest === undefined ? [] : teamOf(contest, user.id).filter((id) => id !== user.id);
  }

  /** Whether it is the user's own, or their team's. A team-mate who has become an organiser may send the jury's code. */
  #isOwn(user: User, { userId, role, contest }: SubmissionRow): boolean {
    return userId === user.id || (role === 'contestant' && this.#teamMatesOf(user, contest).includes(userId));
  }

  #requireVisible<Row extends SubmissionRow>(user: User, submission: Row | undefined): Row {
    if (submission === undefined || !(isOrganiser(user) || this.#isOwn(user, submission))) {
      throw new ServiceError('not-found', 'You have no such submission.');
    }
    return submission;
  }

  #openToSubmit(user: User, upload: Upload): OpenedProblem {
    const { problems } = this.#core;
    const opened = problems.open(user, upload.problem, upload.contest, 'invalid');
    const refusal = problems.whyNotSubmit(user, opened);
    if (refusal !== undefined) {
      throw new ServiceError('forbidden', refusal);
    }
    const running = problems.runningFor(user, opened.problem.id).map(({ id }) => id);
    if (upload.contest === undefined && running.length > 1 && !running.includes(MAIN_CONTEST)) {
      throw new ServiceError('invalid', `This problem is in several contests. Name one of ${running.join(', ')}.`);
    }
    return opened;
  }

  async #readOutputs(
    filename: string,
    upload: Upload,
  ): Promise<Pick<NewSubmission, 'language' | 'source' | 'sourceBase64'>> {
    const bytes = Buffer.from(upload.source);
    try {
      // Unpacking takes much memory, so it is done for one upload at a time.
      const source = await this.#oneUnpackAtATime(() => describeOutputs(filename, bytes));
      return { language: OUTPUTS_LANGUAGE, source, sourceBase64: bytes.toString('base64') };
    } catch (error) {
      throw error instanceof AssizeError ? new ServiceError('invalid', error.message) : error;
    }
  }

  #detectLanguage(filename: string, source: string, chosenId: string | undefined): string {
    try {
      return this.#core.judging.detectLanguage(filename, source, chosenId);
    } catch (error) {
      if (!(error instanceof AssizeError)) {
        throw error;
      }
      // The judge's own cures, a flag or the config file, are not for a contestant.
      const message =
        error instanceof MissingToolchain
          ? `This judge does not have the language ${chosenId === undefined ? `of ${filename}` : quoted(chosenId)}. Use another.`
          : error.message.replace('use --language', 'choose the language');
      throw new ServiceError('invalid', shorten(message, MAX_MESSAGE_LENGTH));
    }
  }

  async #requireRoom({ userId, source, sourceBase64 }: NewSubmission): Promise<void> {
    const { db, limits } = this.#core;
    const bytes =
      (await storedBytesOf(db.connection, userId)) + Buffer.byteLength(source) + (sourceBase64?.length ?? 0);
    if (bytes > limits.storedBytes) {
      const message = `One account's submissions may take ${formatSize(limits.storedBytes)} in all, and this one does not fit. Tell the organiser.`;
      throw new ServiceError('too-large', message);
    }
  }

  #requireQueuePlace(owner: number): void {
    const { queue } = this.#core.dispatcher;
    const { queueLength } = this.#core.limits;
    // A rejudge must not shut contestants out.
    if (queue.size - queue.sizeFor(REJUDGE_OWNER) >= queueLength) {
      throw new ServiceError('queue-full', 'The queue is full. Try again shortly.');
    }
    if (queue.sizeFor(owner) >= Math.max(MIN_QUEUE_PLACES_PER_USER, queueLength / 10)) {
      throw new ServiceError(
        'user-queue-full',
        'Too many of your submissions are waiting. Try again when some are judged.',
      );
    }
  }
}
