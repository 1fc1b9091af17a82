// What this browser remembers for an account. A browser may refuse all storage, or have none left.

export interface Draft {
  language: string;
  source: string;
}

const read = (key: string): string | undefined => {
  try {
    return localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
};

export class Drafts {
  readonly #lastLanguageKey: string;
  readonly #languageKey: string;
  readonly #sourceKey: string;

  constructor(account: string, problem: string) {
    const keyOf = (...parts: string[]): string => JSON.stringify(['assize', account, ...parts]);
    this.#lastLanguageKey = keyOf('language');
    this.#languageKey = keyOf('language', problem);
    this.#sourceKey = keyOf('source', problem);
  }

  /** That of the last draft for any problem. */
  get lastLanguage(): string | undefined {
    return read(this.#lastLanguageKey);
  }

  load(): Draft | undefined {
    const [language, source] = [read(this.#languageKey), read(this.#sourceKey)];
    return language === undefined || source === undefined ? undefined : { language, source };
  }

  /** Returns whether the browser took it. */
  save({ language, source }: Draft): boolean {
    try {
      localStorage.setItem(this.#sourceKey, source);
      localStorage.setItem(this.#languageKey, language);
      localStorage.setItem(this.#lastLanguageKey, language);
      return true;
    } catch {
      return false;
    }
  }
}
