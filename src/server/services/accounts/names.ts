export const normaliseName = (name: string): string => name.normalize('NFC').trim().replace(/\s+/g, ' ');

/** Two names with the same key are one account. */
export const keyOfName = (name: string): string => normaliseName(name).normalize('NFKC').toLowerCase();
