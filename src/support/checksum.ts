import { hashOf } from './hash.js';

/** JSON text that holds a value and its checksum. The checksum covers `key`, so the text is valid under no other. */
export const withChecksum = (key: string, value: unknown): string => {
  const json = JSON.stringify(value);
  return `{"checksum":"${hashOf(key, json)}","value":${json}}`;
};

/** The value that `withChecksum` was given, or undefined if the text is damaged. */
export const checkedValue = (key: string, text: string): unknown => {
  const [, checksum, json] = /^\{"checksum":"(\w+)","value":(.*)\}$/s.exec(text) ?? [];
  return json !== undefined && checksum === hashOf(key, json) ? JSON.parse(json) : undefined;
};
