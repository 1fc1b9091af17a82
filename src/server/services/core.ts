import type { Database } from '../db/database.js';
import type { ContestService } from './contests/service.js';
import type { Judging, JudgingOptions } from './judging.js';
import type { ServerLimits } from './limits.js';
import type { LiveService } from './live/service.js';
import type { ProblemAccess } from './problems/access.js';
import type { ProblemCatalog } from './problems/catalog.js';
import type { Dispatcher } from './queue/dispatcher.js';
import type { StatementService } from './statements.js';

/** Registers a clean-up, to be run when the server stops or fails to start. */
export type OnClose = (cleanUp: () => unknown) => void;

/** What the other services are built on. */
export interface Core {
  /** Its `signal` aborts as soon as the server begins to stop. */
  options: JudgingOptions & { signal: AbortSignal };
  limits: ServerLimits;
  db: Database;
  judging: Judging;
  catalog: ProblemCatalog;
  contests: ContestService;
  problems: ProblemAccess;
  statements: StatementService;
  dispatcher: Dispatcher;
  /** Tells open pages of changes. */
  live: LiveService;
  /** Tells the operator. */
  warn(message: string): void;
  onClose: OnClose;
}
