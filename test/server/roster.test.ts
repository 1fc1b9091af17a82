import { addUsers } from 'assize';
import { expect, test } from 'vitest';
import { readRoster } from '../../src/server/services/accounts/roster.js';
import { fileWith, folderWith } from '../helpers/files.js';

const namesIn = (content, options = {}) => readRoster(fileWith('a.csv', content), options).map(({ name }) => name);

test.for([
  ['a bare list', 'Ана Ли\nBob Ray\n'],
  ['a BOM and CRLF', '\ufeffName,Email\r\nАна Ли,a@example.com\r\nBob Ray,b@example.com\r\n'],
  [
    'semicolons, a title and empty rows',
    'Class 7a, spring;;\n;;\nNo;First name;Last name\n1;Ана;Ли\n;;\n2; Bob ;"Ray"\n',
  ],
  ['a Markdown fence', '```csv\nname,group\nАна Ли,1\nBob Ray,2\n```\n'],
  ['the heading Student', 'Student,Group\nАна Ли,1\nBob Ray,2\n'],
  ['a sep line', 'sep=;\nname;group\nАна Ли;1\nBob Ray;2\n'],
  ['tabs in UTF-16', Buffer.from('\ufeffID\tФИО\r\n1\tАна Ли\r\n2\tBob Ray\r\n', 'utf16le')],
  ['Windows-1251', Buffer.from('name\n\xc0\xed\xe0 \xcb\xe8\nBob Ray\n', 'latin1')],
])('a roster with %s', ([, content]) => {
  expect(readRoster(fileWith('класс 7.CSV', content)).map(({ name }) => name)).toEqual(['Ана Ли', 'Bob Ray']);
});

test('a role or a name is not taken for a heading', () => {
  for (const text of ['ana,student\nbob,student\n', 'password,role\nsome-words,contestant\nmore-words,organiser\n']) {
    expect(() => readRoster(fileWith('a.csv', text))).toThrow(/none is headed "name"/);
  }
  expect(() => readRoster(fileWith('a.csv', 'ana\nstudent\nbob\n'))).toThrow(/:2: .* a heading or a person/);
});

test('an unclear roster is refused, with its line', async () => {
  expect(() => readRoster(fileWith('a.csv', 'ana,7a\nbob,7b\n'))).toThrow(/none is headed "name"/);
  expect(() => readRoster(fileWith('a.csv', 'name,role\nana,admin\n'))).toThrow(/a\.csv:2: the role/);
  await expect(addUsers(folderWith(), readRoster(fileWith('a.csv', 'name\nana\nANA\n')))).rejects.toThrow(
    /a\.csv:3: "ANA" is listed twice/,
  );
});

test.for([
  ['a surname column', 'Name,Surname\nAna,Lee\nBo,Park\n'],
  ['the surname first', 'Surname;Name\nLee;Ana\nPark;Bo\n'],
  ['a full name beside a surname', 'Name,Last Name\nAna Lee,Lee\nBo Park,Park\n'],
  ['a team after the name', 'Name,Team\nAna Lee,Owls\nBo Park,Owls\n'],
  ['teams and their members', 'Team,Contestants\nAna Lee,"Cy, Di"\nBo Park,"Ed, Fay"\n'],
  ['a team beside both halves of the name', 'First name,Last name,Team\nAna,Lee,Owls\nBo,Park,Larks\n'],
  ['German headings', 'Name;Vorname\nLee;Ana\nPark;Bo\n'],
  ['French headings', 'Nom;Prénom\nLee;Ana\nPark;Bo\n'],
  ['decorated headings', 'LAST_NAME *, First-Name (required)\nLee, "Ana"\nPark, Bo\n'],
  ['section lines', 'name,role\nGroup A\nAna Lee,contestant\nGroup B\nBo Park,contestant\n'],
  ['padded section lines', 'name,email\nSection 1,\nAna Lee,\n,\nMonday lab,\nBo Park,b@example.com\n'],
  ['sections in another column', 'No,Name\nBeginners,\n1,Ana Lee\nAdvanced,\n2,Bo Park\n3,\n4,\n'],
  ['sections in a bare list', 'Class list, spring 2026\n\n[Early]\nAna Lee\n\nLate:\nBo Park\n'],
  ['a header for each section', 'Early\nFirst,Last\nAna,Lee\n\nLate\nLast,First\nPark,Bo\n'],
  ['a title with a heading in it', 'Team:,Red\nFirst name,Last name\nAna,Lee\nBo,Park\n'],
  ['a title above one column', 'Algorithms\nName\nAna Lee\nBo Park\n'],
  ['a plural heading', 'Students\nAna Lee\nBo Park\n'],
  ['sections with a number, and a page number', 'Lab 1\nAna Lee\nPage 1 of 2\nBlock B\nBo Park\n'],
  ['marks headed like half of a name', 'Name,First,Second\nAna Lee,10,20\nBo Park,5,\n'],
  ['a total', 'Name,Group\nAna Lee,1\nBo Park,2\nTotal,2\nExported on 1 March\n'],
  ['a Markdown table', '| Name | Role |\n|---|:--|\n| Ana Lee | student |\n| Bo Park | TA |\n'],
  ['a numbered list', '1. Ana Lee\n2. Bo Park\n'],
  ['a cell of several lines', 'Name,Note\nAna Lee,"one\n\ntwo\n"\nBo Park,""\n'],
  ['a person of whom nothing else is known', 'name,email\nAna Lee,\nBo Park,b@example.com\n'],
  ['a role only for the organiser', 'name,role\nAna Lee\nBo Park,organiser\n'],
  ['a million empty rows', `name,role\r\nAna Lee,\r\n${',\r\n'.repeat(1e6)}Bo Park,\r\n`],
  [
    "Canvas's marks",
    'Student,ID,SIS Login ID,Section,Sum (7)\n,,,,Manual Posting\n    Points Possible,,,,10\n"Lee, Ana",1,al,A,\n"Park, Bo",2,bp,A,\n"Student, Test",3,f0,A,\n',
  ],
  ["Moodle's headings", '"First name","Last name","ID number","Email address"\nAna,Lee,,a@x.org\nBo,Park,,b@x.org\n'],
  ["Gradescope's headings", 'Full Name,SID,Email,Role\nAna Lee,1,a@x.org,Student\nBo Park,,b@x.org,Instructor\n'],
  ["Autolab's columns", 'S26,a@x.org,Lee,Ana,,,,,,1,A\nS26,b@x.org,Park,Bo,,,,,,1,A\n'],
])('a roster with %s', ([, content]) => expect(namesIn(content)).toEqual(['Ana Lee', 'Bo Park']));

test.for([
  [
    'Brightspace',
    'OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#1,#al,Lee,Ana,#\n#2,#bp,Park,Bo,#\n',
  ],
  [
    'Blackboard',
    '"Last Name"\t"First Name"\t"Username"\nLee\tAna\tal\nPark\tBo\tbp\nRay_PreviewUser\tCy\tcr_previewuser\n',
  ],
])("%s's export gives usernames", ([, content]) => expect(namesIn(content)).toEqual(['al', 'bp']));

test('contestants may be called like sections', () => {
  expect(namesIn('name\nGroup 1\nGroup 2\nGroup 3\njury\n')).toEqual(['Group 1', 'Group 2', 'Group 3', 'jury']);
  expect(namesIn('team\nTeam A\nOwls\n')).toEqual(['Team A', 'Owls']);
});

test('a name may start like a section or a footer', () => {
  const names = ['Page Ann', 'Block Hans', 'Lab Rats', 'Lee Bo', 'Wu Li'];
  expect(namesIn(names.join('\n'))).toEqual(names);
  expect(namesIn('Last name,First name\nCount,Bo\nLee,Ana\nCount,2\n')).toEqual(['Bo Count', 'Ana Lee']);
});

test('the lines that give no account are named', () => {
  const warnings = [];
  namesIn('name\n\nGroup A\nana\n', { onWarning: (message) => warnings.push(message) });
  expect(warnings).toEqual([expect.stringContaining('line 3 ("Group A")')]);
});

test('an encoding can be named', () =>
  expect(namesIn(Buffer.from('name\n\xa3ukasz\n', 'latin1'), { encoding: 'windows-1250' })).toEqual(['Łukasz']));

test.for(
  [
    ['name,role\n\nBeginners\nana,contestant\n', /:3: "Beginners" may be a heading or a person/],
    ['name,email\nEarly,\nana,a@x.org\nLate,\nbo,b@x.org\n', /:2: "Early" may be a heading or a person/],
    ['Intro to Programming\n\nana\nbo\n', /:1: "Intro to Programming" may be a heading/],
    ['name,email\nana,a@x.org\n,b@x.org\n', /:3: the name is missing/],
    ['name\n"ana\nbo\n', /a quotation mark is never closed/],
    ['Class 7a\nana,1\nbo,2\n', /none is headed "name"/],
    ['<html><table>', /is not a CSV file/],
    ['\n'.repeat(3e6), /has over a million lines/],
    ['a\n'.repeat(1e5), /:20001: the file has too many lines/],
    [`a${','.repeat(1e5)}`, /:1: the line is too long/],
  ].map(([content, message]) => [message, content]),
)('refuses a roster with %s', ([message, content]) => expect(() => namesIn(content)).toThrow(message));
