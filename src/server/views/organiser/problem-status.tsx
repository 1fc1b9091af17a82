import type { VNode } from 'preact';
import type { ProblemVersion } from '../../db/problems.js';
import type { PackageProgress } from '../../services/problems/package-check.js';
import type { ProblemState } from '../../services/problems/versions.js';
import { Tag } from '../components.js';

const STATUS_TAGS = {
  preparing: { tone: 'plain', text: 'Preparing…' },
  ready: { tone: 'good', text: 'Ready' },
  failed: { tone: 'bad', text: 'Failed' },
} as const;

export const StatusTag = ({ status }: Pick<ProblemVersion, 'status'>): VNode => (
  <Tag tone={STATUS_TAGS[status].tone}>{STATUS_TAGS[status].text}</Tag>
);

export const VerificationTag = ({ problem: { current, verification } }: { problem: ProblemState }): VNode | null => {
  if (verification === undefined) {
    return current?.origin.kind === 'upload' ? <Tag tone="plain">Verifying…</Tag> : null;
  }
  if (!verification.ok) {
    return <Tag tone="warn">Not verified</Tag>;
  }
  const { sound, checks } = verification.value;
  if (!sound) {
    return <Tag tone="bad">Faults</Tag>;
  }
  return checks.some(({ status }) => status === 'warning') ? (
    <Tag tone="warn">Warnings</Tag>
  ) : (
    <Tag tone="good">Passed</Tag>
  );
};

export const describeProgress = (progress: PackageProgress | undefined): string => {
  switch (progress?.type) {
    case undefined:
      return 'Waiting for its turn.';
    case 'loading':
      return 'Reading the zip, and compiling its programs.';
    case 'generating':
      return `Making the tests: ${progress.done} of ${progress.total}.`;
    case 'checking':
      return `Running the check "${progress.check}".`;
    case 'solution':
      return `Running the solutions: ${progress.done} of ${progress.total}.`;
  }
};
