import { setFlagsFromString } from 'node:v8';

/**
 * For a command that works through a whole class. Left alone, the engine lets the heap grow to four times what is in use
 * before it collects garbage. This changes the whole process, so the library must not call it.
 */
export const keepHeapSmall = (): void => setFlagsFromString('--heap-growing-percent=30');
