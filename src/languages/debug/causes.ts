/** What can go wrong in a run, in plain words. Each language's definition says how its runtime words these. */
export const CAUSES = {
  'integer-overflow':
    'An integer overflowed: the result does not fit in its type. Use a wider type from the first operand on, or take the remainder sooner.',
  'index-out-of-range':
    'An index is out of bounds: the program reached outside an array, a list or a string. Check its size, and the ends of your loops.',
  'value-out-of-range': 'An index is outside its array, or a value does not fit in its type.',
  'empty-container': 'The program took an item from an empty container. Check first that it has one.',
  'invalid-iterator':
    'An iterator points at no item: it is past an end of its container, or the container has changed since it was made.',
  'missing-key': 'The program looked up a key that the map does not have.',
  'bad-comparator': 'The comparison is not a strict order. It must be false for equal items: use <, not <=.',
  'unsorted-range': 'A binary search or a merge was given items that are not sorted.',
  'division-by-zero': 'The program divided by zero, or took a remainder by it.',
  'bad-shift': 'A shift is negative, or too far for its type. For 64 bits, write 1LL << k.',
  'null-value': 'The program used a null pointer, or a value that is not there.',
  'freed-memory':
    'The program used memory that it no longer has, as through a reference into a vector that has grown since, or to a local variable that has ended.',
  'invalid-address':
    'The program used an invalid address: an index far out of bounds, or a pointer that was never set.',
  'bad-size': 'The program asked for an array whose size is negative or too large.',
  'stack-overflow':
    'The stack ran out. Look for recursion that never reaches its base case or goes too deep, and for a huge local array.',
  'missing-return': 'A function that must return a value reached its end without one.',
  uninitialised: 'A variable may be read before it is given a value.',
  'bad-argument': 'A built-in function was given a value that it is not defined for, such as 0 for __builtin_clz.',
  'failed-assertion': 'An assertion failed.',
  'end-of-input': 'The program read past the end of the input.',
  'bad-number': 'The program took text for a number, and it is not one, or is too large for its type.',
  'unknown-name': 'The program used a name that is not defined.',
  error: 'The program stopped with an error.',
} as const;

export type CauseId = keyof typeof CAUSES;
