import * as z from 'zod/mini';
import { textField } from '../fields.js';

export const shortText = textField.check(z.maxLength(200, 'must be at most 200 characters'));

/** A form with a password waits in memory for its turn to be checked. */
export const MAX_PASSWORD_FORM_BYTES = 16_384;
