// What people read. Each entry makes a user's id and a path from a number, and is picked as often as its weight says.
import { ACCOUNTS, authorOf, PROBLEMS, SUBMISSIONS } from './seed.js';

export const ORGANISER = 1;

export const contestantOf = (number) => 2 + ((number * 7919) % (ACCOUNTS - 1));

export const problemOf = (number) => PROBLEMS[number % PROBLEMS.length];

const submissionOf = (number) => 3 + ((number * 7919) % (SUBMISSIONS - 2));

const by = (userOf) => (weight, path) => ({
  weight,
  visit: (number) => [userOf(number), typeof path === 'string' ? path : path(number)],
});
const byContestant = by(contestantOf);
const byAuthor = by((number) => authorOf(submissionOf(number)));
const byOrganiser = by(() => ORGANISER);

export const PAGES = {
  Contests: byContestant(2, '/contests'),
  Contest: byContestant(8, '/contests/main'),
  Problem: byContestant(12, (number) => `/contests/main/problems/${problemOf(number)}`),
  'Own submissions': byContestant(6, '/contests/main/submissions'),
  Submission: byAuthor(8, (number) => `/submissions/${submissionOf(number)}`),
  Clarifications: byContestant(3, '/contests/main/clarifications'),
  'Scoreboard, any page': byContestant(4, (number) => `/contests/main/scoreboard?page=${1 + (number % 100)}`),
  'Scoreboard, search': byContestant(2, (number) => `/contests/main/scoreboard?q=ant+${number % 500}`),
  'Scoreboard, API': byContestant(2, '/api/contests/main/scoreboard'),
  'Organiser: overview': byOrganiser(1, '/organiser'),
  'Organiser: contest': byOrganiser(1, '/organiser/contests/main'),
  'Organiser: problems': byOrganiser(1, '/organiser/problems'),
  'Organiser: problem': byOrganiser(1, (number) => `/organiser/problems/${problemOf(number)}`),
  'Organiser: accounts': byOrganiser(1, (number) => `/organiser/accounts?page=${1 + (number % 50)}`),
  'Organiser: queue': byOrganiser(1, '/organiser/queue'),
  'Organiser: log': byOrganiser(1, '/organiser/log'),
  'Organiser: submissions': byOrganiser(1, (number) => `/submissions?problem=${problemOf(number)}&verdict=AC`),
  'Organiser: submission': byOrganiser(1, (number) => `/submissions/${submissionOf(number)}`),
  'Organiser: scoreboard': byOrganiser(1, '/contests/main/scoreboard'),
};
