import { TooManyAttempts } from '../services/accounts/guess-limit.js';
import { ServiceError, type ServiceErrorKind } from '../services/service-error.js';

/** An error response. The message is for whoever made the request. */
export class HttpError extends Error {
  readonly statusCode: number;
  readonly headers: Record<string, number>;

  constructor(statusCode: number, message: string, retryAfterSeconds?: number) {
    super(message);
    this.statusCode = statusCode;
    this.headers = retryAfterSeconds === undefined ? {} : { 'retry-after': retryAfterSeconds };
  }
}

const RESPONSES: Record<ServiceErrorKind, { status: number; retryAfterSeconds?: number }> = {
  invalid: { status: 400 },
  forbidden: { status: 403 },
  'not-found': { status: 404 },
  conflict: { status: 409 },
  'too-large': { status: 413 },
  'user-queue-full': { status: 429, retryAfterSeconds: 10 },
  'queue-full': { status: 503, retryAfterSeconds: 10 },
};

/** The response to an error that a route or a service threw on purpose. Undefined for any other error. */
export const asHttpError = (error: unknown): HttpError | undefined => {
  if (error instanceof ServiceError) {
    const { status, retryAfterSeconds } = RESPONSES[error.kind];
    return new HttpError(status, error.message, retryAfterSeconds);
  }
  if (error instanceof TooManyAttempts) {
    return new HttpError(429, error.message, error.waitSeconds);
  }
  return error instanceof HttpError ? error : undefined;
};
