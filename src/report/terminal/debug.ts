import type { Diagnosis } from '../../judge/debug/diagnosis.js';
import type { Finding, Place } from '../../judge/debug/read-finding.js';
import { printableLine, shorten } from '../../support/text.js';
import { indent, wrap } from './layout.js';
import type { Style } from './style.js';

const LABEL = 'debug: ';

const nameOf = ({ file, line }: Place): string => `${file}:${line}`;

const renderPlace = (place: Place, { paint, width }: Style): string[] => {
  const number = String(place.line);
  const code = wrap(place.code, width - number.length - 3).map(
    (line, index) => `${paint.dim(`${(index === 0 ? number : '').padStart(number.length)} │`)} ${paint.red.bold(line)}`,
  );
  return [paint.bold(nameOf(place)), ...code];
};

const renderFinding = (
  { message, detail, places: [place, ...callers] }: Finding,
  { paint, width }: Style,
): string[] => [
  ...(place === undefined ? [] : renderPlace(place, { paint, width })),
  ...wrap(message, width),
  ...wrap(detail, width).map((line) => paint.dim(line)),
  ...callers.map((caller) => shorten(`called from ${nameOf(caller)}  ${caller.code}`, width)),
];

export const renderDiagnosis = (diagnosis: Diagnosis | undefined, style: Style): string[] => {
  if (diagnosis === undefined) {
    return [];
  }
  const width = style.width - LABEL.length;
  const { finding, message } = diagnosis;
  const [first = '', ...rest] = finding
    ? renderFinding(finding, { ...style, width })
    : wrap(printableLine(message), width);
  return [style.paint.magenta.bold(LABEL) + first, ...indent(rest, ' '.repeat(LABEL.length))];
};
