const POINTS: Record<string, number> = { pt: 1, bp: 1, px: 1, mm: 2.85, cm: 28.5, in: 72.3, pc: 12, ex: 4.7, em: 11 };
/** Of the type in a printed statement. */
const FONT_POINTS = 11;
const PAGE_HEIGHT_EM = 60;

/** At the front of a text, like `-2.5 cm` or `0.5\textwidth`. */
export const LENGTH =
  /^ ?=? ?-?(([\d.,]+ ?(pt|bp|px|mm|cm|in|pc|ex|em))|[\d.]* ?\\[a-z]+(width|height|skip|sep))( ?(plus|minus) ?[\d.]+[a-z]+)* ?/;

/** A TeX length as CSS, in proportion to the text. Undefined if it is not a plain one. */
export const cssLength = (length: string): string | undefined => {
  const [, number, unit = ''] = /^([\d.]*)\s*\\?([a-z]+)$/.exec(length.replace(/[{}]/g, '').trim()) ?? [];
  const factor = Number(number || 1);
  if (/^((text|line|column)width|hsize)$/.test(unit)) {
    return `${Math.min(100, Math.round(factor * 100))}%`;
  }
  const points = unit === 'textheight' ? PAGE_HEIGHT_EM * FONT_POINTS : Object.hasOwn(POINTS, unit) && POINTS[unit];
  return points ? `${((factor * points) / FONT_POINTS).toFixed(2)}em` : undefined;
};

export const widthStyle = (length: string): string => `width:${cssLength(length) ?? 'auto'}`;
