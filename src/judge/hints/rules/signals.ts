import type { HintRule } from '../rule.js';

export const invalidMemoryAccess: HintRule = {
  id: 'invalid-memory-access',
  verdicts: ['RTE'],
  isFallback: true,
  inRun: ({ ending }) => ending?.signal === 'SIGSEGV' || ending?.signal === 'SIGBUS',
  message: () =>
    'The program touched memory that is not its own (a segmentation fault). Look for an index outside its array, an array that is too small, or a pointer that is null or was never set.',
};
