import type { FamilyInfo, GenerateRequest } from './host/module-host.js';
import type { Retries } from './retries.js';

export interface FamilyRequest extends Omit<GenerateRequest, 'family'> {
  /** Asks a combined family for an answer that few inputs have, with all the draws that it may make. */
  prefersRareAnswer?: boolean;
  /** Set for a test of the test set. */
  turn?: Promise<Retries> | undefined;
  /** The caller has a valid input already, and can do without another. */
  isOptional?: boolean;
}

export interface InputFamily extends FamilyInfo {
  /** Each input takes dozens of runs of the problem's programs. */
  isCostly?: boolean;
  /** Undefined if none of the tries gave an input. */
  generate(request: FamilyRequest, signal: AbortSignal | undefined): Promise<Buffer | undefined>;
}
