import type { User } from '../../db/users.js';

export const isOrganiser = (user: User): boolean => user.role === 'organiser';
