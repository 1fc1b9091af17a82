export type ServiceErrorKind =
  'invalid' | 'forbidden' | 'not-found' | 'conflict' | 'too-large' | 'user-queue-full' | 'queue-full';

/** A user asked for something that the site's rules do not allow. The message is for that user. */
export class ServiceError extends Error {
  readonly kind: ServiceErrorKind;

  constructor(kind: ServiceErrorKind, message: string) {
    super(message);
    this.kind = kind;
  }
}
