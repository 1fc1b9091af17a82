import { locatePage, type Page, type PageRequest } from './paging.js';

/** As `pageOf`, for rows that are in memory. */
export const pageOfList = <Row>(all: readonly Row[], request: PageRequest): Page<Row> => {
  const { offset, ...page } = locatePage(all.length, request);
  return { ...page, rows: all.slice(offset, offset + request.size) };
};
