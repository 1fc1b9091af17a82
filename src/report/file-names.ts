/** File systems allow 255 bytes. The rest is for a number and an extension. */
const MAX_NAME_BYTES = 200;

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(?= *(\.|$))/i;

const safeName = (name: string): string => {
  const readable = name.normalize('NFC').replace(/[^\p{L}\p{M}\p{N} ._,'()+@-]+/gu, '_');
  // A streaming decoder holds back a character that the byte limit splits.
  const shortened = new TextDecoder().decode(Buffer.from(readable).subarray(0, MAX_NAME_BYTES), { stream: true });
  return shortened.replace(/^[ .-]+|[ .]+$/g, '').replace(WINDOWS_DEVICE, '$1_') || 'contestant';
};

/** Equal for any two names that a file system may take for one. */
export const foldName = (name: string): string =>
  name
    .normalize('NFKD')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .toLowerCase()
    .toUpperCase();

/** A file name without extension for each name: readable, legal on Linux, macOS and Windows, and unique. */
export const fileNamesOf = (names: readonly string[]): string[] => {
  const bases = names.map(safeName);
  const reserved = new Set(bases.map(foldName));
  const lastNumbers = new Map<string, number>();
  return bases.map((base) => {
    const key = foldName(base);
    let number = (lastNumbers.get(key) ?? 0) + 1;
    // Someone may really be called "ana (2)".
    while (number > 1 && reserved.has(`${key} (${number})`)) {
      number++;
    }
    lastNumbers.set(key, number);
    return number === 1 ? base : `${base} (${number})`;
  });
};
