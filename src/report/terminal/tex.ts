const SYMBOLS = new Map(
  Object.entries({
    le: '≤',
    leq: '≤',
    leqslant: '≤',
    ge: '≥',
    geq: '≥',
    geqslant: '≥',
    ne: '≠',
    neq: '≠',
    lt: '<',
    gt: '>',
    cdot: '·',
    times: '×',
    div: '÷',
    pm: '±',
    approx: '≈',
    equiv: '≡',
    oplus: '⊕',
    infty: '∞',
    sqrt: '√',
    dots: '…',
    ldots: '…',
    cdots: '…',
    to: '→',
    rightarrow: '→',
    leftarrow: '←',
    mid: '|',
    vert: '|',
    lvert: '|',
    rvert: '|',
    Vert: '‖',
    lVert: '‖',
    rVert: '‖',
    in: '∈',
    notin: '∉',
    sum: 'Σ',
    prod: 'Π',
    cup: '∪',
    cap: '∩',
    lfloor: '⌊',
    rfloor: '⌋',
    lceil: '⌈',
    rceil: '⌉',
    ell: 'ℓ',
    alpha: 'α',
    beta: 'β',
    gamma: 'γ',
    delta: 'δ',
    epsilon: 'ε',
    varepsilon: 'ε',
    pi: 'π',
    sigma: 'σ',
    min: 'min',
    max: 'max',
    log: 'log',
    gcd: 'gcd',
    mod: 'mod',
    bmod: 'mod',
    quad: ' ',
    qquad: ' ',
    left: '',
    right: '',
    limits: '',
    displaystyle: '',
  }),
);

const SCRIPTS = {
  '^': ['0123456789+-in', '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿ'],
  _: ['0123456789+-=ijkmn', '₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₘₙ'],
} as const;

const parenthesize = (text: string): string => (/^[\p{L}\p{N}]+$/u.test(text) ? text : `(${text})`);

/** Raised or lowered characters where Unicode has them all, or else the plain `^` or `_` form. */
const renderScript = (kind: keyof typeof SCRIPTS, text: string): string => {
  const [plain, moved] = SCRIPTS[kind];
  const characters = [...text.replaceAll(' ', '')].map((character) => moved[plain.indexOf(character)]);
  return characters.includes(undefined) ? kind + parenthesize(text) : characters.join('');
};

/** Simple TeX as plain text: `1 \le a_i \le 10^5` becomes `1 ≤ aᵢ ≤ 10⁵`. Unknown commands stay as they are. */
export const plainMaths = (tex: string): string =>
  tex
    .replace(/\\(?:text|math|operatorname)[a-z]*\{([^{}]*)\}/g, '$1')
    .replace(/\\([a-zA-Z]+)/g, (command, name) => SYMBOLS.get(name) ?? command)
    .replace(/(?<!\\)([\^_])(?:\{([^{}]*)\}|(\w))/g, (_, kind, group, single) => renderScript(kind, group ?? single))
    .replace(
      /\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g,
      (_, above, below) => `${parenthesize(above)}/${parenthesize(below)}`,
    )
    .replace(/√\{([^{}]*)\}/g, (_, root) => `√${parenthesize(root)}`)
    .replaceAll('{,}', ',')
    .replaceAll('\\|', '‖')
    .replace(/\\[,;: ]|~/g, ' ')
    .replace(/\\([{}%_&#$])|\\!/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();
