import type { Diagnosis } from '../../judge/debug/diagnosis.js';
import type { Finding, Place } from '../../judge/debug/read-finding.js';
import { printableLine } from '../../support/text.js';
import { indent, wrap } from './layout.js';
import type { Style } from './style.js';

const LABEL = 'debug: ';

const nameOf = ({ file, line }: Place): string => `${file}:${line}`;

const renderFinding = (
  { message, detail, places: [place, ...callers] }: Finding,
  { paint, width }: Style,
): string[] => [
  ...(place === undefined
    ? []
    : [paint.bold(nameOf(place)), `${paint.dim(`${place.line} │`)} ${paint.red.bold(place.code)}`]),
  ...wrap(message, width),
  ...wrap(detail, width).map((line) => paint.dim(line)),
  ...callers.map((caller) => `${paint.dim('called from')} ${nameOf(caller)}  ${paint.dim(caller.code)}`),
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
