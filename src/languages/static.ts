import { closeSync, openSync, readSync } from 'node:fs';
import { words } from './language.js';

// A libstdc++ that was built for a glibc before 2.34, as conda's is, refers to these only weakly. A static link would leave
// them out, and std::thread would fail.
const THREAD_FUNCTIONS = words(`
  __pthread_key_create pthread_key_create pthread_key_delete pthread_getspecific pthread_setspecific pthread_once
  pthread_create pthread_join pthread_detach pthread_mutex_lock pthread_mutex_unlock
  pthread_cond_wait pthread_cond_signal pthread_cond_broadcast pthread_cond_destroy
  pthread_rwlock_rdlock pthread_rwlock_wrlock pthread_rwlock_unlock
`);

export const STATIC_FLAGS: readonly string[] = ['-static', ...THREAD_FUNCTIONS.map((name) => `-u${name}`)];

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
