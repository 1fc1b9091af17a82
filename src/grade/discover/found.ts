/** Something in the folder or zip: a file that can be read, or anything else with the reason why not. */
export interface Found {
  /** Relative, with forward slashes, in NFC. A zip inside is a folder here: `ana.zip/main.cpp`. */
  path: string;
  isFolder?: boolean;
  /** Left by a tool, so it says nothing about the layout. */
  isClutter?: boolean;
  /** The path of the file that a link leads to. */
  target?: string;
  content: Content | string;
}

export interface Content {
  size: number;
  read: () => Promise<Buffer>;
}

const TOOL_FOLDER = /^(__macosx|node_modules|__pycache__|venv|site-packages|cmakefiles|cmake-build-.*)$/i;
const LEFTOVER = /~$|^~\$|^#.*#$|\.(swp|swo|bak|orig|tmp)$|^(thumbs\.db|desktop\.ini|tempCodeRunnerFile\.\w+)$/i;

export const EMPTY = 'It is empty. Ask for the source files.';

/** One line for a file or a whole folder that no person handed in on purpose. */
export const asClutter = (path: string, isFolder: boolean): Found | undefined => {
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (name.startsWith('.')) {
    return { path, isFolder, isClutter: true, content: 'It is hidden. To have it judged, drop the dot from its name.' };
  }
  return (isFolder ? TOOL_FOLDER : LEFTOVER).test(name)
    ? { path, isFolder, isClutter: true, content: 'An editor or another tool left it. To have it judged, rename it.' }
    : undefined;
};

export const groupBy = <Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, Item[]> => {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return groups;
};

/** The leading folders that all the paths share. */
export const sharedFolders = (paths: readonly (readonly string[])[]): string[] => {
  const folders = paths[0]?.slice(0, -1) ?? [];
  const end = folders.findIndex((name, at) => paths.some((parts) => parts[at] !== name || parts.length <= at + 1));
  return end === -1 ? folders : folders.slice(0, end);
};
