import type { InputSource } from '../../search/input-source.js';
import { counted } from '../../support/units.js';
import { indent, wrap } from './layout.js';
import { linesOf, type Style } from './style.js';

/** How a search made its inputs, if it had no notation. */
export const renderInference = ({ inferred, checkedBy }: InputSource, { paint, width }: Style): string[] => {
  if (inferred === null || checkedBy === 'nothing') {
    return [];
  }
  const tests = counted(inferred.tests, 'test');
  const validated = checkedBy === 'validators' ? ["Each new input passed the problem's validators."] : [];
  const heading =
    inferred.notation === null
      ? wrap(`No notation fits the ${tests}, so new inputs are mutations of them.`, width)
      : [paint.bold(`Notation inferred from ${tests}`), ...indent(linesOf(inferred.notation))];
  const widened = inferred.widened ? [paint.bold('Then with wider bounds'), ...indent(linesOf(inferred.widened))] : [];
  return [...heading, ...widened, ...validated.map((line) => paint.dim(line))];
};
