import type { Role } from '../../db/enums.js';
import type { User } from '../../db/users.js';

export const ROLES = ['contestant', 'organiser'] as const satisfies Role[];

export const isOrganiser = (user: User): boolean => user.role === 'organiser';
