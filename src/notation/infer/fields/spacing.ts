// Whether a field is a separator, and whether it touches the field before it.
import type { Columns, Observer } from './columns.js';
import type { FieldSeries } from './model.js';

/** It looks at one value. The reader checks the others. */
export class SpacingObserver implements Observer {
  separator: string | undefined;
  touchesPrevious = false;
  readonly #field: FieldSeries;

  constructor(field: FieldSeries) {
    this.#field = field;
  }

  observe({ table }: Columns): void {
    const { lines } = table;
    const [token] = table.tokensOf(this.#field.item);
    if (token !== undefined && lines.separators !== undefined && this.#field.item.type === 'single') {
      const word = lines.word(token);
      this.separator = [...lines.separators.signs].find((sign) => sign === word);
      this.touchesPrevious = lines.touchesPrevious(token);
    }
  }
}
