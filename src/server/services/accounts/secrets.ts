import { createHash, randomBytes, randomInt, scrypt, timingSafeEqual } from 'node:crypto';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';

/** 16 MiB and five passes, one of the settings that OWASP lists. Each hash records its cost, so the cost can be raised. */
const COST = { N: 2 ** 14, r: 8, p: 5 };
const KEY_BYTES = 32;

/** No letters that look like digits: these passwords are read off paper. */
const ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

const MIN_PASSWORD_LENGTH = 8;
const MAX_PASSWORD_LENGTH = 200;
export const PASSWORD_LENGTHS: string = `${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters`;

export const isUsablePassword = ({ length }: string): boolean =>
  length >= MIN_PASSWORD_LENGTH && length <= MAX_PASSWORD_LENGTH;

/** Node runs scrypt on the four threads that also read files, so one is always left free. */
export const HASHES_AT_ONCE: number = Math.min(3, availableParallelism());
const inTurn = pLimit(HASHES_AT_ONCE);

const runScrypt = (password: string, salt: Buffer, cost: typeof COST): Promise<Buffer> =>
  new Promise((resolve, reject) => {
    scrypt(password.normalize('NFC'), salt, KEY_BYTES, cost, (error, key) => (error ? reject(error) : resolve(key)));
  });

const deriveKey: typeof runScrypt = (...args) => inTurn(runScrypt, ...args);

export const hashPassword = async (password: string): Promise<string> => {
  const salt = randomBytes(16);
  return [
    'scrypt',
    COST.N,
    COST.r,
    COST.p,
    salt.toString('base64'),
    (await deriveKey(password, salt, COST)).toString('base64'),
  ].join('$');
};

/** Without a stored hash, the answer is no but takes as long, so that the time does not tell which names exist. */
export const matchesPassword = async (password: string, stored: string | undefined): Promise<boolean> => {
  const [, N, r, p, salt = '', key = ''] = stored?.split('$') ?? [];
  const derived = await deriveKey(
    password,
    Buffer.from(salt, 'base64'),
    stored === undefined ? COST : { N: Number(N), r: Number(r), p: Number(p) },
  );
  return stored !== undefined && timingSafeEqual(derived, Buffer.from(key, 'base64'));
};

export const newPassword = (): string =>
  Array.from({ length: 3 }, () => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('')).join(
    '-',
  );

export const newToken = (): string => randomBytes(32).toString('hex');

/** A token is too long to guess, so a fast hash is enough. */
export const hashToken = (token: string): string => createHash('sha256').update(token).digest('hex');
