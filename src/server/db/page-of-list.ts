import type { Page, PageRequest } from './paging.js';

/** As `pageOf`, for rows that are in memory. */
export const pageOfList = <Row>(all: readonly Row[], { number: wanted, size }: PageRequest): Page<Row> => {
  const lastNumber = Math.max(1, Math.ceil(all.length / size));
  const number = Math.min(wanted, lastNumber);
  return { rows: all.slice((number - 1) * size, number * size), total: all.length, number, lastNumber };
};
