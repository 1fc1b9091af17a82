import type { SelectQueryBuilder } from 'kysely';
import type { Tables } from './schema.js';

export interface PageRequest {
  /** From 1. */
  number: number;
  size: number;
  /** For a script that reads on until a page is empty. Otherwise a number past the end gives the last page. */
  mayBePastEnd?: boolean;
}

export interface Page<Row> {
  rows: Row[];
  /** Of the rows on all pages. */
  total: number;
  number: number;
  lastNumber: number;
}

/** Which page a request gives, of `total` rows, and the index of its first row. */
export const locatePage = (total: number, request: PageRequest): Omit<Page<never>, 'rows'> & { offset: number } => {
  const lastNumber = Math.max(1, Math.ceil(total / request.size));
  const number = request.mayBePastEnd ? request.number : Math.min(request.number, lastNumber);
  return { total, number, lastNumber, offset: (number - 1) * request.size };
};

export const pageOf = async <Table extends keyof Tables, Row>(
  query: SelectQueryBuilder<Tables, Table, Row>,
  request: PageRequest,
): Promise<Page<Row>> => {
  const counting = query
    .clearSelect()
    .clearOrderBy()
    .select(({ fn }) => fn.countAll().as('total'));
  const { total } = await counting.$castTo<{ total: number }>().executeTakeFirstOrThrow();
  const { offset, ...page } = locatePage(total, request);
  return { ...page, rows: await query.limit(request.size).offset(offset).execute() };
};

/** As `pageOf`, for rows that are in memory. */
export const pageOfList = <Row>(all: readonly Row[], request: PageRequest): Page<Row> => {
  const { offset, ...page } = locatePage(all.length, request);
  return { ...page, rows: all.slice(offset, offset + request.size) };
};
