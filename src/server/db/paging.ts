import type { SelectQueryBuilder } from 'kysely';
import type { Tables } from './schema.js';

export interface PageRequest {
  /** From 1. */
  number: number;
  size: number;
}

export interface Page<Row> {
  rows: Row[];
  /** Of the rows on all pages. */
  total: number;
  number: number;
  lastNumber: number;
}

/** A number past the end gives the last page. */
export const pageOf = async <Table extends keyof Tables, Row>(
  query: SelectQueryBuilder<Tables, Table, Row>,
  { number: wanted, size }: PageRequest,
): Promise<Page<Row>> => {
  const counting = query
    .clearSelect()
    .clearOrderBy()
    .select(({ fn }) => fn.countAll().as('total'));
  const { total } = await counting.$castTo<{ total: number }>().executeTakeFirstOrThrow();
  const lastNumber = Math.max(1, Math.ceil(total / size));
  const number = Math.min(wanted, lastNumber);
  const rows = await query
    .limit(size)
    .offset((number - 1) * size)
    .execute();
  return { rows, total, number, lastNumber };
};
