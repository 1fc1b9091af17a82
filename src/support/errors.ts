/**
 * Whose fault an error is. `usage`: a wrong argument or file. `problem`: the problem cannot be read or its own code
 * failed. `system`: the judge or the machine failed.
 */
export type Fault = 'usage' | 'problem' | 'system';

/** An expected failure. Its message is complete for a user: the file, the cause and the cure. */
export class AssizeError extends Error {
  override name = 'AssizeError';
  readonly fault: Fault;

  constructor(fault: Fault, message: string, options?: ErrorOptions) {
    super(message, options);
    this.fault = fault;
  }
}

/**
 * The machine failed in a way that another try may not: a process was killed, a disk is full, a file was lost. It says
 * nothing about the program that was running, so it is never cached, journaled or scored.
 */
export class MachineFault extends AssizeError {
  /** The work has been tried again already, or another try cannot help. */
  readonly isFinal: boolean;

  constructor(message: string, { isFinal = false, ...options }: ErrorOptions & { isFinal?: boolean } = {}) {
    super('system', message, options);
    this.isFinal = isFinal;
  }
}

/** Undefined if `work` fails through the problem's own fault. */
export const unlessProblemFault = <Result>(work: Promise<Result>): Promise<Result | undefined> =>
  work.catch((error: unknown) =>
    error instanceof AssizeError && error.fault === 'problem' ? undefined : Promise.reject(error),
  );

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

const FILE_CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'it does not exist. Check the path',
  EACCES: 'permission is denied. Change its permissions or use another path',
  EPERM: 'permission is denied. Change its permissions or use another path',
  EISDIR: 'it is a folder. Name a file',
  ENOTDIR: 'a part of the path is not a folder. Check the path',
  EEXIST: 'a file is in the way. Move it or use another path',
  ELOOP: 'its symbolic links form a loop. Fix the links',
  ENAMETOOLONG: 'the name is too long. Use a shorter one',
  ENOSPC: 'the disk is full. Free some space and run the command again',
  EDQUOT: 'the disk quota is used up. Free some space and run the command again',
  EROFS: 'the file system is read-only. Use another path',
};

const MACHINE_CODES = new Set(['ENOSPC', 'EDQUOT', 'EIO', 'EMFILE', 'ENFILE', 'EFBIG']);

/** Explains a failed file operation, as in "Cannot read a.cpp: it does not exist. Check the path." */
export const fileError = (fault: Fault, action: string, path: string, cause: unknown): AssizeError => {
  if (cause instanceof AssizeError) {
    return cause;
  }
  const code = codeOf(cause) ?? '';
  const reason = FILE_CAUSES[code] ?? messageOf(cause);
  const message = `Cannot ${action} ${path}: ${reason}.`;
  return fault === 'system' || MACHINE_CODES.has(code)
    ? new MachineFault(message, { cause })
    : new AssizeError(fault, message, { cause });
};

/** A failed system call that shows a full or broken machine becomes a MachineFault. Any other error stays as it is. */
export const asMachineFault = (error: unknown): unknown =>
  MACHINE_CODES.has(codeOf(error) ?? '')
    ? fileError('system', 'use', (error as NodeJS.ErrnoException).path ?? 'a file', error)
    : error;
