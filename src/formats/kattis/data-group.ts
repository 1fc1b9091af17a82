export type KattisVersion = 'legacy' | 'legacy-icpc' | '2023-07-draft' | '2025-09';

/** A folder under data/, with its tests and folders in judging order. data/ itself is the root. */
export interface DataGroup {
  /** Its path from data/, like `secret/group1`. Empty for the root. */
  name: string;
  /** Its testdata.yaml or test_group.yaml, if it has one. */
  settingsPath: string | undefined;
  /** What that file holds, with nothing inherited. */
  settings: Readonly<Record<string, unknown>>;
  /** A string is a test's name, like `secret/group1/01`. */
  children: readonly (DataGroup | string)[];
}
