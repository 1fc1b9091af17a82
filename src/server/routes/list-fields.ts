// Fields of a list's address. One that cannot be read counts as not given, since people edit addresses by hand.
import * as z from 'zod/mini';
import { MAX_SEARCH_LENGTH } from '../views/search-form.js';

export const idField = z.pipe(z.string().check(z.regex(/^[1-9]\d{0,14}$/)), z.transform(Number));

export const pageField = z.catch(idField, 1);

export const searchField = z.catch(z.string().check(z.trim(), z.maxLength(MAX_SEARCH_LENGTH)), '');

export const listQuery = z.object({ q: searchField, page: pageField });
