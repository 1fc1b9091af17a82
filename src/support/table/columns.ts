// What the headings of a roster mean.

/** The headings that each column may have, from the most to the least exact. */
const HEADINGS = {
  login: [/^(user ?name|login|handle|логин|benutzername|nom d'utilisateur|nombre de usuario)$/],
  name: [
    /^(full ?name|name|student( ?name)?|contestant|team( name)?|фио|ученик|участник)$/,
    /^((student|pupil|participant|contestant)('?s)? (full )?names?|names|name of (the )?student|display name)$/,
    /^(students|pupils?|participants?|contestants|learner|nom|nombre( completo)?|nome|naam|ф\.и\.о|фамилия,? имя)$/,
  ],
  first: [/^(student )?(first|given|fore) ?names?$/, /^(first|fname|vorname|pr[ée]nom|voornaam|имя|име)$/],
  last: [
    /^(student )?(last|family|sur) ?name$/,
    /^(last|lname|nachname|familienname|nom de famille|apellidos?|sobrenome|cognome|achternaam|фамилия)$/,
  ],
  email: [/^e ?mail( address)?$/],
  password: [/^(password|passwort|mot de passe|contraseña|пароль)$/],
  role: [/^(role|rolle|rôle|rol|роль)$/],
};

/** Beside the halves of a person's name, it says which team they are in, and does not name the account. */
const TEAM_HEADING = /^team( name)?$/;

/** A grade book has many columns, but those that name a person come first. */
const MAX_COLUMNS = 200;

/** The index of each column, or -1 if it is missing. */
export type Columns = Record<keyof typeof HEADINGS, number>;

/** `First_Name *`, `First name:` and `First name (required)` are all `first name`. */
export const plainHeading = (cell: string): string =>
  cell
    .slice(0, 100)
    .normalize('NFC')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/\(.*\)/, '')
    .replace(/[\s_-]+/g, ' ')
    .replace(/^[#* ]+|[:*. ]+$/g, '');

export const columnsOf = (cells: readonly string[]): Columns => {
  const headings = cells.slice(0, MAX_COLUMNS).map(plainHeading);
  const find = (patterns: readonly RegExp[]): number =>
    patterns.map((pattern) => headings.findIndex((text) => pattern.test(text))).find((index) => index >= 0) ?? -1;
  const columns = Object.fromEntries(
    Object.entries(HEADINGS).map(([key, patterns]) => [key, find(patterns)]),
  ) as Columns;
  const isTeamOfPerson = TEAM_HEADING.test(headings[columns.name] ?? '') && columns.first >= 0 && columns.last >= 0;
  return isTeamOfPerson ? { ...columns, name: -1 } : columns;
};

/** How many of the cells are known headings, or 0 if none of those says who a person is. */
export const countHeadings = (cells: readonly string[]): number => {
  const { password, role, ...naming } = columnsOf(cells);
  const found = Object.values(naming).filter((index) => index >= 0).length;
  return found === 0 ? 0 : found + Number(password >= 0) + Number(role >= 0);
};

const includesWord = (name: string, word: string): boolean =>
  name !== word && ` ${name.replaceAll(',', ' ')} `.toLowerCase().includes(` ${word.toLowerCase()} `);

/** What a person signs in with. Empty if the row does not say. */
export const nameIn = (cells: readonly string[], columns: Columns): string => {
  const cell = (column: keyof Columns): string => cells[columns[column]] ?? '';
  const [name, first, last] = [cell('name'), cell('first'), cell('last')];
  // Beside one half of a name, as in `Name,Surname` and `Name,Vorname`, "name" may be the other half.
  // A column headed `Last` or `First` may also hold dates or marks.
  const half = first || last;
  const isHalf = columns.first < 0 !== columns.last < 0 && /\p{L}/u.test(half) && !includesWord(name, half);
  const joined = (isHalf ? [first, name, last] : [first, last]).filter(Boolean).join(' ');
  const hasOnlyEmail = [columns.login, columns.name, columns.first, columns.last].every((index) => index < 0);
  return cell('login') || (isHalf ? joined : name || joined) || (hasOnlyEmail ? cell('email') : '');
};
