import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { fileWith } from './files.js';

/** A zip of `{ path: content }`, or of pairs. A name's bytes are written as they are, so it may be a bad one. */
export const zipOf = async (files) => {
  const zip = new ZipFile();
  const entries = (Array.isArray(files) ? files : Object.entries(files)).map(([name, content], index) => {
    const bytes = Buffer.from(name);
    // yazl refuses bad names, so it gets a stand-in of the same length.
    zip.addBuffer(
      Buffer.from(typeof content.link === 'string' ? content.link : content),
      String(index % 10).repeat(bytes.length),
      {
        mode: typeof content.link === 'string' ? 0o120777 : 0o100644,
      },
    );
    return bytes;
  });
  zip.end();
  const bytes = await buffer(zip.outputStream);
  for (const [index, at] of headersOf(bytes).entries()) {
    bytes.writeUInt16LE(bytes.readUInt16LE(at + 8) & ~0x800, at + 8);
    entries[index].copy(bytes, at + 46);
    entries[index].copy(bytes, bytes.readUInt32LE(at + 42) + 30);
  }
  return bytes;
};

/** Where each entry's record starts in the central directory. */
export const headersOf = (bytes) => {
  const headers = [];
  for (let at = bytes.readUInt32LE(bytes.length - 6); at < bytes.length - 22; ) {
    headers.push(at);
    at += 46 + bytes.readUInt16LE(at + 28) + bytes.readUInt16LE(at + 30) + bytes.readUInt16LE(at + 32);
  }
  return headers;
};

const FIELDS = { flags: [8, 2], checksum: [16, 4], size: [24, 4] };

/** Makes one entry's record say something else. */
export const declare = (bytes, index, field, value) => {
  const [offset, length] = FIELDS[field];
  bytes.writeUIntLE(value, headersOf(bytes)[index] + offset, length);
  return bytes;
};

export const zipWith = async (files) => fileWith('class.zip', await zipOf(files));
