import type { FamilyInfo, GenerateRequest } from './host/module-host.js';

export interface InputFamily extends FamilyInfo {
  /** Each input takes dozens of runs of the problem's programs. */
  isCostly?: boolean;
  /** Undefined if none of the tries gave an input. */
  generate(request: Omit<GenerateRequest, 'family'>, signal: AbortSignal | undefined): Promise<Buffer | undefined>;
}
