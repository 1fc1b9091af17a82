import { parse } from 'yaml';
import * as z from 'zod/mini';
import { AssizeError, messageOf } from '../../../support/errors.js';
import { printableLine, shorten, withoutBom } from '../../../support/text.js';
import { MIB } from '../../../support/units.js';
import type { ListedFile } from '../listed-file.js';
import { withoutZip } from '../names.js';
import { type CourseSystem, type Entry, type Folder, type Owner, pathIn } from './course-system.js';
import { uploadAt } from './times.js';

const METADATA = 'submission_metadata.yml';
const MAX_METADATA_BYTES = 256 * MIB;
const MAX_KEPT_BYTES = 16 * MIB;
const SUBMISSION = /^submission_\d+(\.zip)?$/;
const EXPORT = /(^|\/)assignment_\d+_export(\.zip)?$/;

const optionalText = z.optional(z.string());

/** Gradescope writes Ruby's symbols as keys, hence the colons. */
const metadataSchema = z.record(
  z.string(),
  z.object({
    ':submitters': z.optional(
      z.union([
        z.array(z.object({ ':name': optionalText, ':sid': optionalText, ':email': optionalText })),
        z.literal(''),
      ]),
    ),
    ':created_at': optionalText,
  }),
);

type Metadata = z.infer<typeof metadataSchema>;

/** The autograder's output for every past attempt can make up hundreds of megabytes, too much for a YAML parser. */
const withoutResults = (bytes: Buffer): string => {
  const kept: string[] = [];
  let isSkipping = false;
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(0x0a, start) + 1 || bytes.length;
    const key = /^(?: {2}:(\w+):|[^\s'"].*:\s*$)/.exec(bytes.toString('latin1', start, Math.min(end, start + 300)));
    isSkipping = key === null ? isSkipping : key[1] === 'results' || key[1] === 'history';
    if (!isSkipping) {
      kept.push(bytes.toString('utf8', start, end));
    }
    start = end;
  }
  return kept.join('');
};

const readMetadata = async ({ path, content }: ListedFile): Promise<Metadata> => {
  const unreadable = (cause: string): AssizeError =>
    new AssizeError(
      'usage',
      `${printableLine(path)} should say whose each submission is, but ${cause}. Export the submissions from Gradescope again, or grade them by number with --pattern '{contestant}/**'.`,
    );
  if (typeof content === 'string' || content.size > MAX_METADATA_BYTES) {
    throw unreadable(typeof content === 'string' ? 'it cannot be read' : 'it exceeds the limit of 256 MiB');
  }
  const text = withoutResults(withoutBom(await content.read()));
  if (text.length > MAX_KEPT_BYTES) {
    throw unreadable('its list of submitters exceeds the limit of 16 MiB');
  }
  let value: unknown;
  try {
    // With this schema every value is text, so that an id keeps its leading zeros.
    value = parse(text, { schema: 'failsafe', logLevel: 'error', uniqueKeys: false, prettyErrors: false });
  } catch (error) {
    throw unreadable(`it is not valid YAML: ${shorten(printableLine(messageOf(error)), 100)}`);
  }
  const { data } = metadataSchema.safeParse(value);
  if (data === undefined || !Object.values(data).some((submission) => submission[':submitters'])) {
    throw unreadable('it lists no submitters');
  }
  return data;
};

/** From Ruby's `2026-03-01 10:00:00.000000000 -08:00`. */
const isoTimeOf = (text = ''): string | undefined => {
  const match = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:\.\d+)? ?(Z|[+-]\d\d:\d\d)?$/.exec(text);
  return match === null ? undefined : `${match[1]}T${match[2]}${match[3] ?? ''}`;
};

/** A submission that the metadata does not list is graded under its folder's name. */
const ownersOf = (folder: Folder, name: string, metadata: Metadata): Owner[] => {
  const key = withoutZip(name);
  const submission = metadata[name] ?? metadata[key];
  const submitters = submission?.[':submitters'] || [];
  // Where there is no time, the submissions' numbers give their order.
  const upload = {
    order: Number(/\d+/.exec(key)),
    ...uploadAt(pathIn(folder, name), isoTimeOf(submission?.[':created_at'])),
  };
  return (submitters.length > 0 ? submitters : [{}]).map((submitter) => {
    const id = submitter[':sid'] || submitter[':email'];
    return {
      contestant: submitter[':name']?.normalize('NFC') || submitter[':email'] || id || key,
      account: id ? { id, scope: '' } : { id: key, scope: folder.path },
      upload,
      ownName: folder.files.has(name) ? name : undefined,
    };
  });
};

/** `assignment_12_export/` holds a folder like `submission_345/` for each submission, and a file that says whose it is. */
export const gradescope: CourseSystem = async (folder) => {
  const file = folder.files.get(METADATA);
  if ((file === undefined && !EXPORT.test(folder.path)) || !folder.names.some((name) => SUBMISSION.test(name))) {
    return [];
  }
  const metadata = file === undefined ? {} : await readMetadata(file);
  const submissions = folder.names
    .filter((name) => SUBMISSION.test(name) || Object.hasOwn(metadata, name))
    .map((name): Entry => ({ name, owners: ownersOf(folder, name, metadata) }));
  return [...submissions, { name: METADATA, owners: [], reason: "It is Gradescope's list of the submitters." }];
};
