import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { cleanData, decodeText } from '../../src/support/decode.js';

const CODE = '#include <iostream>\nint main() { long long first, second; std::cin >> first >> second; }\n';

const programPrinting = (text, copies = 1) => `${CODE.repeat(copies)}puts("${text}");\n`;

test.for(['é', '×', 'ё', '漢', '😀'])('reads UTF-8 whose only character outside ASCII is %s', (character) => {
  for (const text of [
    character,
    `${character}\n${CODE}`,
    programPrinting(character, 12_000),
    `${CODE}\0${character}`,
  ]) {
    expect(decodeText(Buffer.from(text)) === text).toBe(true);
  }
});

test('reads any UTF-8 text', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      expect(decodeText(Buffer.from(`a${text}`))).toBe(`a${text}`);
    }),
  );
});

test.for(['+/v8 é', '~{ab~} é', 'MZ é', '# coding: cp1251\né', '\x1b$B'])('is not misled by the start %j', (text) => {
  expect(decodeText(Buffer.from(text))).toBe(text);
});

test.for([
  ['windows-1251', 'name\nАна Ли\nBob Ray\n'],
  ['windows-1251', 'name\nИВАНОВ\n'],
  ['windows-1251', programPrinting('ДА')],
  ['windows-1251', programPrinting('я')],
  ['windows-1251', programPrinting('ответ', 12_000)],
  ['windows-1252', 'name\nJosé Müller\n'],
  ['windows-1252', programPrinting('Não')],
  ['utf-16le', programPrinting('ДА')],
  ['utf-16be', programPrinting('YES')],
])('reads %s with no BOM (%#)', ([encoding, text]) => {
  expect(decodeText(iconv.encode(text, encoding)) === text).toBe(true);
});

test.for(['utf-8', 'utf-16le', 'utf-16be'])('drops the BOM and CRs of %s', (encoding) => {
  const bytes = iconv.encode('Ия\r\n5\r\n', encoding, { addBOM: true });
  expect(decodeText(bytes)).toBe('Ия\n5\n');
  expect(cleanData(bytes).toString()).toBe('Ия\n5\n');
});

test('reads Windows-1251, even after the BOM of UTF-8', () => {
  expect(decodeText(Buffer.from([0xc8, 0xe2, 0xfb, 13, 10]))).toBe('Ивы\n');
  expect(decodeText(Buffer.from([0xef, 0xbb, 0xbf, 0xc8, 0xe2, 0xfb]))).toBe('Ивы');
});

test('empty and binary files give text too', () => {
  expect(decodeText(Buffer.alloc(0))).toBe('');
  fc.assert(fc.property(fc.uint8Array(), (bytes) => typeof decodeText(Buffer.from(bytes)) === 'string'));
});

test('test data keeps its bytes, except for the BOM and line ends', () => {
  expect(cleanData(Buffer.from([0xef, 0xbb, 0xbf, 0xff, 13, 10]))).toEqual(Buffer.from([0xff, 10]));
  expect(cleanData(Buffer.from('1\r2\r')).toString()).toBe('1\n2\n');
});
