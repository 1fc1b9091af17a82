// The numbers and units of siunitx and numprint, as TeX for maths.
import type { Reader } from './reader.js';
import { sourceOf, type Token } from './tokens.js';

// biome-ignore format: a table
const UNITS = new Map(Object.entries({
  nano: 'n', micro: 'μ', milli: 'm', centi: 'c', deci: 'd', kilo: 'k', mega: 'M', giga: 'G', kibi: 'Ki', mebi: 'Mi', gibi: 'Gi',
  meter: 'm', metre: 'm', gram: 'g', second: 's', minute: 'min', hour: 'h', day: 'd', liter: 'L', litre: 'L', tonne: 't',
  byte: 'B', bit: 'bit', hertz: 'Hz', newton: 'N', joule: 'J', watt: 'W', volt: 'V', ampere: 'A', ohm: 'Ω', kelvin: 'K',
  celsius: '°C', degreeCelsius: '°C', degree: '°', percent: '\\%', per: '/', squared: '^2', cubed: '^3',
  mm: 'mm', cm: 'cm', m: 'm', km: 'km', g: 'g', kg: 'kg', ms: 'ms', s: 's',
}));

/** As siunitx does, it groups the digits of a number that has over four. */
const number = (typed: string): string => {
  const [, mantissa = typed, exponent] = /^([-+]?[\d.,]*)[eE]\+?(-?\d+)$/.exec(typed) ?? [];
  const grouped = mantissa
    .replace(/(?<![\d.,])\d{5,99}/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, '\\,'))
    .replace(/(?<!\\),/, '{,}');
  return exponent === undefined ? grouped : `${grouped}${/\d/.test(mantissa) ? '\\times' : ''}10^{${exponent}}`;
};

/** One that is not known stays a command, so that the formula is marked. */
const unit = (typed: string): string =>
  `\\mathrm{${typed.replace(/\\([a-zA-Z]+)/g, (command, name) => UNITS.get(name) ?? `${command} `)}}`;

/** Undefined if the command is none of theirs. */
export const readQuantity = (
  command: string,
  reader: Reader,
  expand: (tokens: Token[]) => Token[],
): string | undefined => {
  if (!/^\\(num|numprint|SI|qty|si|unit|ang)$/.test(command)) {
    return undefined;
  }
  const readWord = (): string => sourceOf(expand(reader.argument())).trim();
  const [option, first] = [reader.option(), readWord()];
  switch (command) {
    case '\\SI':
    case '\\qty':
      return `${number(first)}\\,${unit(readWord())}`;
    case '\\si':
    case '\\unit':
      return unit(first);
    case '\\ang':
      return `${number(first)}^\\circ`;
    default:
      return command === '\\numprint' && option ? `${number(first)}\\,${unit(sourceOf(option))}` : number(first);
  }
};
