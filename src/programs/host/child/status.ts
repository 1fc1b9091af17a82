// Keeps the status file up to date, so that the judge can name the module that hangs or crashes.
import { NO_MODULE, writeStatus } from '../protocol.js';

let call = 0;
let current = NO_MODULE;

export const currentCall = (): number => call;

export const currentModule = (): number => current;

/** A module stays current after it returns, since reading what it returned can run more of its code. */
export const enterModule = (module: number): void => {
  if (module !== current) {
    current = module;
    writeStatus(call, module);
  }
};

export const finishCall = (): void => {
  enterModule(NO_MODULE);
  call++;
};
