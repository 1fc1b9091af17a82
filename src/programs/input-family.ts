import type { FamilyInfo, GenerateRequest } from './host/module-host.js';

export interface FamilyRequest extends Omit<GenerateRequest, 'family'> {
  /** Asks a combined family for an answer that few inputs have, with all the draws that it may make. */
  prefersRareAnswer?: boolean;
  /** The caller draws again if the input is invalid, which is better than growing one from parts. */
  hasMoreTries?: boolean | undefined;
}

export interface InputFamily extends FamilyInfo {
  /** Each input takes dozens of runs of the problem's programs. */
  isCostly?: boolean;
  /** Undefined if none of the tries gave an input. */
  generate(request: FamilyRequest, signal: AbortSignal | undefined): Promise<Buffer | undefined>;
}
