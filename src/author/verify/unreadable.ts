import { join } from 'node:path';
import { problemSchema } from '../../formats/assize/schema.js';
import { descriptionIn } from '../../formats/detect.js';
import { AssizeError } from '../../support/errors.js';
import { isFile, listFolder } from '../../support/files.js';
import { readYaml } from '../../support/yaml-file.js';

const isValidAssizeYaml = (description: string): boolean => {
  try {
    return readYaml(description, problemSchema, 'problem') !== undefined;
  } catch (error) {
    if (error instanceof AssizeError) {
      return false;
    }
    throw error;
  }
};

/**
 * Whether a load error is about a package or a problem.yaml as a whole, which `verify` throws. An error in one part of
 * a problem, such as a sample with no answer, is a finding instead.
 */
export const isUnreadable = (path: string, { fault, message }: AssizeError): boolean => {
  const description = isFile(path) ? path : descriptionIn(path);
  if (description === undefined) {
    return fault !== 'problem' || listFolder(path).some((name) => descriptionIn(join(path, name)) !== undefined);
  }
  // An error at a line of problem.yaml starts with its path.
  return fault !== 'problem' || !isValidAssizeYaml(description) || /^[^\n]*?\.ya?ml:\d+: /i.test(message);
};
