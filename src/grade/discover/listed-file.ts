/** A file in the folder or zip, or a folder or link that cannot be used. */
export interface ListedFile {
  /** Relative, with forward slashes, in NFC. A zip inside is a folder here: `ana.zip/main.cpp`. */
  path: string;
  isFolder?: boolean;
  /** Hidden or left by a tool, so the path says nothing about the layout. */
  isJunk?: boolean;
  /** The path of the file that a link leads to. */
  target?: string;
  /** How to read the file, or the reason why it is ignored. */
  content: Content | string;
}

export interface Content {
  size: number;
  read: () => Promise<Buffer>;
}

const TOOL_FOLDER = /^(__macosx|node_modules|__pycache__|venv|site-packages|cmakefiles|cmake-build-.*)$/i;
const TOOL_FILE = /~$|^~\$|^#.*#$|\.(swp|swo|bak|orig|tmp)$|^(thumbs\.db|desktop\.ini|tempCodeRunnerFile\.\w+)$/i;

export const EMPTY_REASON = 'It is empty. Ask for the source files.';

/** Lists a file, or a whole folder, as ignored if nobody would hand it in on purpose. */
export const asJunk = (path: string, isFolder: boolean): ListedFile | undefined => {
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (name.startsWith('.')) {
    return { path, isFolder, isJunk: true, content: 'It is hidden. To have it judged, drop the dot from its name.' };
  }
  return (isFolder ? TOOL_FOLDER : TOOL_FILE).test(name)
    ? { path, isFolder, isJunk: true, content: 'An editor or another tool left it. To have it judged, rename it.' }
    : undefined;
};

/** The leading folders that all the paths share. */
export const sharedFolders = (paths: readonly (readonly string[])[]): string[] => {
  const folders = paths[0]?.slice(0, -1) ?? [];
  const end = folders.findIndex((name, at) => paths.some((parts) => parts[at] !== name || parts.length <= at + 1));
  return end === -1 ? folders : folders.slice(0, end);
};
