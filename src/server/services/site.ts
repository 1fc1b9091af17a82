import type { Language } from '../../languages/language.js';
import type { AuditStore } from '../db/audit.js';
import type { User } from '../db/users.js';
import { AccountService } from './accounts/accounts.js';
import { AccountBatches } from './accounts/batches.js';
import { type AccountChange, changeAccounts } from './accounts/manage.js';
import { ClarificationService } from './clarifications.js';
import { ClicsService } from './clics/service.js';
import { ContestEditor } from './contests/editor.js';
import { ParticipantService } from './contests/participants.js';
import type { Core } from './core.js';
import { DownloadService } from './downloads/service.js';
import { FailingInputService } from './failing-inputs.js';
import { type LanguageChoice, languageChoices } from './languages.js';
import type { ServedProblem } from './problems/catalog.js';
import { RejudgeService } from './problems/rejudge.js';
import { VersionService } from './problems/versions.js';
import { HealthService } from './queue/health.js';
import { type QueueStatus, readQueueStatus } from './queue/status.js';
import { RunService } from './runs.js';
import { ScoreboardService } from './scoreboard/service.js';
import { SubmissionService } from './submissions.js';

/** All that the routes use. Pages and the APIs share these services, so each rule is written once. */
export interface Site
  extends Pick<Core, 'limits' | 'catalog' | 'contests' | 'problems' | 'statements' | 'live' | 'warn'> {
  title: string;
  dataFolder: string;
  languages: readonly Language[];
  audit: AuditStore;
  accounts: AccountService;
  accountBatches: AccountBatches;
  contestEditor: ContestEditor;
  participants: ParticipantService;
  submissions: SubmissionService;
  runs: RunService;
  failingInputs: FailingInputService;
  versions: VersionService;
  rejudges: RejudgeService;
  scoreboard: ScoreboardService;
  clarifications: ClarificationService;
  downloads: DownloadService;
  clics: ClicsService;
  health: HealthService;
  changeAccounts(organiser: User, ids: readonly number[], change: AccountChange): Promise<string>;
  languagesFor(problem: ServedProblem): LanguageChoice[];
  queueStatus(): Promise<QueueStatus>;
}

export const createSite = (title: string, core: Core): Site => {
  const { limits, db, judging, catalog, contests, problems, statements, live, warn } = core;
  const scoreboard = new ScoreboardService(core);
  const health = new HealthService(core);
  return {
    title,
    dataFolder: core.options.data,
    warn,
    limits,
    catalog,
    contests,
    problems,
    statements,
    live,
    languages: judging.languages,
    audit: db.audit,
    accounts: new AccountService(core),
    accountBatches: new AccountBatches(core),
    contestEditor: new ContestEditor(core),
    participants: new ParticipantService(core),
    submissions: new SubmissionService(core),
    runs: new RunService(core),
    failingInputs: new FailingInputService(core),
    versions: new VersionService(core),
    rejudges: new RejudgeService(core),
    scoreboard,
    clarifications: new ClarificationService(core),
    downloads: new DownloadService(core),
    clics: new ClicsService(core, scoreboard),
    health,
    changeAccounts: (organiser, ids, change) => changeAccounts(core, organiser, ids, change),
    languagesFor: (problem) => languageChoices(core, problem),
    queueStatus: () => readQueueStatus(core, health),
  };
};
