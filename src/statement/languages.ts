// The human languages of a statement.

import type { StatementFile } from '../model/statement.js';
import { groupBy } from '../support/group-by.js';
import { codeOfLanguage } from '../support/language-names.js';

/** BCP 47's tag for a language that is not known. */
export const UNKNOWN_LANGUAGE = 'und';

const MAX_LANGUAGES = 200;
const RIGHT_TO_LEFT_SCRIPTS = ['Arab', 'Hebr', 'Thaa', 'Syrc', 'Nkoo', 'Adlm'];

const nameIn = (reader: string, tag: string): string | undefined =>
  new Intl.DisplayNames([reader, 'en'], { type: 'language', fallback: 'none' }).of(tag);

/** The BCP 47 tag of a code like `zh_TW`, or of an English name like `russian`. */
const tagOf = (language: string = UNKNOWN_LANGUAGE): string => {
  const code = /^[a-z]{4,}$/i.test(language) ? codeOfLanguage(language) : language.replaceAll('_', '-');
  try {
    return new Intl.Locale(code ?? UNKNOWN_LANGUAGE).baseName;
  } catch {
    return UNKNOWN_LANGUAGE;
  }
};

export const baseLanguageOf = (tag: string): string => tag.replace(/-.*/s, '').toLowerCase();

/** A statement in one language. */
export interface Translation {
  language: string;
  /** In that language. */
  name: string;
  direction: 'ltr' | 'rtl' | 'auto';
  /** Undefined if the PDF is what is shown. */
  text: StatementFile | undefined;
  pdfPath: string | undefined;
}

const directionOf = (tag: string): Translation['direction'] => {
  if (tag === UNKNOWN_LANGUAGE) {
    return 'auto';
  }
  return RIGHT_TO_LEFT_SCRIPTS.includes(new Intl.Locale(tag).maximize().script ?? '') ? 'rtl' : 'ltr';
};

export const NO_TRANSLATION: Translation = {
  language: UNKNOWN_LANGUAGE,
  name: 'Original',
  direction: 'auto',
  text: undefined,
  pdfPath: undefined,
};

export const translationsOf = (files: readonly StatementFile[]): Translation[] =>
  [...groupBy(files, ({ language }) => tagOf(language))].slice(0, MAX_LANGUAGES).map(([language, own]) => ({
    language,
    name: language === UNKNOWN_LANGUAGE ? NO_TRANSLATION.name : (nameIn(language, language) ?? language),
    direction: directionOf(language),
    text: own[0]?.format === 'pdf' ? undefined : own[0],
    pdfPath: own.find(({ format }) => format === 'pdf')?.path,
  }));

/** The languages of an Accept-Language header, the most wanted first. */
export const acceptedLanguages = (header = ''): string[] =>
  header
    .split(',', 30)
    .map((entry) => ({ tag: entry.replace(/;.*/s, '').trim(), weight: Number(/;\s*q=(.*)/.exec(entry)?.[1] ?? 1) }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .map(({ tag }) => tag);

/** The first of `wanted` that there is, in any region; else English; else the one with no language named; else the first. */
export const chooseTranslation = (translations: readonly Translation[], wanted: readonly string[]): Translation =>
  [...wanted, 'en', UNKNOWN_LANGUAGE]
    .flatMap((tag) => [
      translations.find(({ language }) => language.toLowerCase() === tag.toLowerCase()),
      translations.find(({ language }) => language === baseLanguageOf(tag)),
      translations.find(({ language }) => baseLanguageOf(language) === baseLanguageOf(tag)),
    ])
    .find(Boolean) ??
  translations[0] ??
  NO_TRANSLATION;

const SECTIONS = ['Input', 'Output', 'Interaction', 'Scoring', 'Examples', 'Note', 'Constraints', 'Figure', 'Table'];

const SECTION_NAMES = new Map(
  Object.entries({
    de: 'Eingabe|Ausgabe|Interaktion|Bewertung|Beispiele|Hinweis|Beschränkungen|Abbildung|Tabelle',
    es: 'Entrada|Salida|Interacción|Puntuación|Ejemplos|Nota|Restricciones|Figura|Tabla',
    fr: 'Entrée|Sortie|Interaction|Score|Exemples|Remarque|Contraintes|Figure|Tableau',
    it: 'Input|Output|Interazione|Punteggio|Esempi|Nota|Assunzioni|Figura|Tabella',
    nl: 'Invoer|Uitvoer|Interactie|Score|Voorbeelden|Opmerking|Randvoorwaarden|Figuur|Tabel',
    ru: 'Входные данные|Выходные данные|Протокол взаимодействия|Система оценки|Примеры|Примечание|Ограничения|Рис.|Таблица',
    sv: 'Indata|Utdata|Interaktion|Poängsättning|Exempel|Anmärkning|Begränsningar|Figur|Tabell',
  }),
);

/** A heading that the document class would supply. It stays English where there is no translation. */
export const translateHeading = (heading: string, language: string): string =>
  SECTION_NAMES.get(baseLanguageOf(language))?.split('|')[SECTIONS.indexOf(heading)] ?? heading;
