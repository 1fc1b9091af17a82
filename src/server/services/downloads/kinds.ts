import { fileOfFormat, isPerContestant, REPORT_FORMATS } from '../../../report/formats.js';

export const DOWNLOAD_KINDS = [...REPORT_FORMATS, 'json', 'sources'] as const;

export type DownloadKind = (typeof DOWNLOAD_KINDS)[number];

export const fileNameOf = (kind: DownloadKind): string => {
  if (kind === 'json') {
    return 'results.json';
  }
  return kind === 'sources' || isPerContestant(kind) ? `${kind}.zip` : fileOfFormat(kind);
};
