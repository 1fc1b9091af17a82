import { closeSync, openSync, readSync } from 'node:fs';

const ELF_64_LITTLE = Buffer.from([0x7f, 0x45, 0x4c, 0x46, 2, 1]);
const PT_INTERP = 3;

/** Whether a file is an executable that needs no loader, and so no library. See the program headers in elf(5). */
export const isStaticExecutable = (path: string): boolean => {
  const start = Buffer.alloc(4096);
  try {
    const descriptor = openSync(path, 'r');
    readSync(descriptor, start);
    closeSync(descriptor);
    const tableOffset = start.readUInt32LE(32);
    const entrySize = start.readUInt16LE(54);
    const entryCount = start.readUInt16LE(56);
    const types = Array.from({ length: entryCount }, (_, index) => start.readUInt32LE(tableOffset + index * entrySize));
    return start.subarray(0, 6).equals(ELF_64_LITTLE) && !types.includes(PT_INTERP);
  } catch {
    return false;
  }
};
