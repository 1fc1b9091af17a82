import type { doctor } from '../../executor/doctor.js';
import { itemAt } from '../../support/required.js';
import { printableLine } from '../../support/text.js';
import { indent, paragraphs, table } from './layout.js';
import { linesOf, type Style, verdictSign } from './style.js';

type Diagnosis = Awaited<ReturnType<typeof doctor>>;

const SIGNS = { ok: 'AC', missing: 'SKIPPED', broken: 'RTE' } as const;

const renderLanguages = ({ languages }: Diagnosis, style: Style): string[] => {
  const { dim, red } = style.paint;
  const rows = languages.map(({ id, name, status, version }) => [
    `${verdictSign(SIGNS[status], style)} ${printableLine(id)}`,
    printableLine(name),
    { ok: dim(printableLine(version)), missing: 'missing', broken: `${red('broken')} ${printableLine(version)}` }[
      status
    ],
  ]);
  return table(rows).flatMap((row, index) => [row, ...indent(linesOf(itemAt(languages, index).message), '    ')]);
};

export const renderDiagnosis = (diagnosis: Diagnosis, style: Style): string[] => {
  const { isolation, sandbox, cache, config } = diagnosis;
  const { bold, dim } = style.paint;
  return paragraphs(
    [
      `${verdictSign(isolation === 'full' ? 'AC' : 'RTE', style)} ${bold(`Isolation: ${isolation}`)}`,
      ...indent([...linesOf(sandbox.detail), ...linesOf(sandbox.cure)]),
    ],
    renderLanguages(diagnosis, style),
    table([
      [dim('Cache'), printableLine(cache)],
      [dim('Config'), printableLine(config)],
    ]),
  );
};
