declare module 'markdown-it-footnote' {
  const footnotes: (parser: unknown) => void;
  export default footnotes;
}
