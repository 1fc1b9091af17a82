import { inspect } from 'node:util';
import { renderError, type Style } from '../report/terminal/style.js';
import { AssizeError, messageOf } from '../support/errors.js';
import { EXIT } from './command.js';
import { Interruption } from './interrupt.js';

const classify = (error: unknown): { fault: string; message: string; status: number } => {
  if (error instanceof Interruption) {
    return { fault: 'interrupted', message: error.message, status: error.status };
  }
  if (error instanceof AssizeError) {
    return { fault: error.fault, message: error.message, status: error.fault === 'system' ? EXIT.failed : EXIT.usage };
  }
  const message = `Assize failed unexpectedly: ${messageOf(error)}\nRun it again with ASSIZE_DEBUG=1 to see where.`;
  return { fault: 'system', message, status: EXIT.failed };
};

/** Errors quote arguments, and a misplaced one may be a URL with a password. The placeholder "password" in our own example URLs stays. */
const hidePasswords = (message: string): string =>
  message.replace(/(?<=\w:\/\/[^\s:@]*:)\S+(?=@)/g, (password) => (password === 'password' ? password : '***'));

/** An error as text, as JSON and as an exit status. */
export const describeError = (error: unknown, style: Style): { text: string; json: object; status: number } => {
  const { status, fault, message: fullMessage } = classify(error);
  const message = hidePasswords(fullMessage);
  const trace = process.env.ASSIZE_DEBUG === '1' ? `\n${inspect(error)}` : '';
  const text = error instanceof Interruption ? message : renderError(message + trace, style);
  return { text, json: { schema: 1, error: { fault, message } }, status };
};
