import type { Language } from '../../languages/language.js';
import type { AuditStore } from '../db/audit.js';
import { AccountService } from './accounts/accounts.js';
import { ClarificationService } from './clarifications.js';
import type { Core } from './core.js';
import { DownloadService } from './downloads/service.js';
import { RejudgeService } from './problems/rejudge.js';
import { VersionService } from './problems/versions.js';
import { HealthService } from './queue/health.js';
import { ScoreboardService } from './scoreboard/service.js';
import { SubmissionService } from './submissions.js';

/** All that the routes use. Pages and the APIs share these services, so each rule is written once. */
export interface Site extends Pick<Core, 'limits' | 'catalog' | 'contests' | 'problems' | 'live'> {
  /** For a route module that builds a service of its own. */
  core: Core;
  title: string;
  languages: readonly Language[];
  audit: AuditStore;
  accounts: AccountService;
  submissions: SubmissionService;
  versions: VersionService;
  rejudges: RejudgeService;
  scoreboard: ScoreboardService;
  clarifications: ClarificationService;
  downloads: DownloadService;
  health: HealthService;
}

export const createSite = (title: string, core: Core): Site => {
  const { limits, db, judging, catalog, contests, problems, live } = core;
  return {
    core,
    title,
    limits,
    catalog,
    contests,
    problems,
    live,
    languages: judging.languages,
    audit: db.audit,
    accounts: new AccountService(core),
    submissions: new SubmissionService(core),
    versions: new VersionService(core),
    rejudges: new RejudgeService(core),
    scoreboard: new ScoreboardService(core),
    clarifications: new ClarificationService(core),
    downloads: new DownloadService(core),
    health: new HealthService(core),
  };
};
