const LIGHT = `color-scheme:light;--page:#f7f6f2;--surface:#fff;--sunken:#f1f0eb;--line:#dedcd4;--text:#1e2227;--muted:#5d636c;
--accent:#2456b3;--good:#17693c;--good-soft:#dcf1e2;--bad:#b3261e;--bad-soft:#fce3df;--warn:#835200;--warn-soft:#fcedc8;
--odd:#6d35b0;--odd-soft:#eee4fb`;

const DARK = `color-scheme:dark;--page:#121519;--surface:#1a1e24;--sunken:#22272f;--line:#343b45;--text:#e6e8eb;--muted:#a0a8b3;
--accent:#8db5ff;--good:#7bd79c;--good-soft:#173525;--bad:#ff9d94;--bad-soft:#492220;--warn:#f2c462;--warn-soft:#3e3112;
--odd:#cdaafc;--odd-soft:#34264d`;

// The system picks the scheme unless the root has a data-theme. Paper is always light.
const TOKENS = `
:root{${LIGHT};--mono:ui-monospace,"SF Mono",Menlo,Consolas,"DejaVu Sans Mono",monospace}
@media screen{:root[data-theme=dark]{${DARK}}}
@media screen and (prefers-color-scheme:dark){:root:not([data-theme=light]){${DARK}}}`;

const TYPE = `
*,::before,::after{box-sizing:border-box}
[hidden]{display:none!important}
body{margin:0;background:var(--page);color:var(--text);font:15px/1.5 system-ui,"Segoe UI",Roboto,"Helvetica Neue",Arial,sans-serif;overflow-wrap:break-word}
main,.wrap{max-width:76rem;margin:0 auto;padding:1.5rem 2rem}
h1,h2,h3,h4{line-height:1.25;margin:1.5rem 0 .5rem;break-after:avoid}
h1,h2{font-family:Charter,"Iowan Old Style",Georgia,serif;letter-spacing:-.01em}
h1{font-size:2rem;margin-top:0}h2{font-size:1.4rem;margin-top:2.25rem}h3{font-size:1.05rem}h4{font-size:.9rem}
p{margin:.5rem 0}
a{color:var(--accent);text-underline-offset:.15em}
:focus-visible{outline:2px solid var(--accent);outline-offset:2px}
code,pre{font:.8125rem/1.55 var(--mono);tab-size:4}
pre{margin:.5rem 0;padding:.6rem .8rem;background:var(--sunken);border-radius:6px;white-space:pre-wrap;overflow-wrap:anywhere}
summary{cursor:pointer;font-weight:600}details{margin:.75rem 0}
.muted{color:var(--muted)}
.card{background:var(--surface);border:1px solid var(--line);border-radius:10px;padding:1rem 1.25rem;margin:.75rem 0}
.card>:first-child{margin-top:0}
.notice{background:var(--warn-soft);border-left:4px solid var(--warn);border-radius:4px;padding:.6rem .9rem;white-space:pre-wrap}
.unseen{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%);white-space:nowrap}`;

const TABLES_AND_FORMS = `
.scroll{position:relative;overflow-x:auto}
table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}
th,td{padding:.4rem .75rem;text-align:left;border-bottom:1px solid var(--line)}
thead th{color:var(--muted);font-size:.8125rem;font-weight:600;vertical-align:bottom}
tbody th{font-weight:500}tbody tr:last-child>*{border-bottom:0}
.number{text-align:right;white-space:nowrap}
button,.button,input,select,textarea{font:inherit;color:inherit;max-width:100%;background:var(--surface);border:1px solid var(--line);border-radius:6px;padding:.35rem .7rem}
button,.button{cursor:pointer;text-decoration:none}
button:hover,.button:hover{border-color:var(--accent)}
button:disabled{opacity:.5;cursor:default;border-color:var(--line)}
.primary{background:var(--accent);border-color:var(--accent);color:var(--surface);font-weight:600}
textarea{width:100%;font-family:var(--mono)}
::placeholder{color:var(--muted)}`;

const COMPONENTS = `
.AC{--tone:var(--good);--soft:var(--good-soft)}
.WA,.RTE{--tone:var(--bad);--soft:var(--bad-soft)}
.TLE,.MLE,.OLE{--tone:var(--warn);--soft:var(--warn-soft)}
.CE,.JE{--tone:var(--odd);--soft:var(--odd-soft)}
.SKIPPED{--tone:var(--muted);--soft:var(--sunken)}
.badge{display:inline-block;padding:.05rem .5rem;border-radius:1rem;background:var(--soft);color:var(--tone);font-size:.8125rem;font-weight:600;white-space:nowrap}
figure{margin:.75rem 0;min-width:0}
figcaption{color:var(--muted);font-size:.8125rem;font-weight:600;break-after:avoid}
.lines{margin:.25rem 0;padding-left:0}
.lines>span{display:block;min-height:1.55em;padding-left:7ch}
.lines>span::before{content:attr(data-n);float:left;min-width:7ch;margin-left:-7ch;padding-right:1.5ch;text-align:right;color:var(--muted);white-space:nowrap}
.source{counter-reset:line}.source>span::before{counter-increment:line;content:counter(line)}
.failure{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(12.5rem,100%),1fr));gap:0 .75rem;break-inside:avoid}
mark{background:var(--soft);color:var(--tone);font-weight:700;outline:1.5px solid;border-radius:2px}
mark:empty::after{content:"missing";font-style:italic;font-weight:400;padding:0 .5ch}
.hljs-keyword,.hljs-literal,.hljs-meta{color:var(--odd)}
.hljs-string,.hljs-regexp{color:var(--good)}
.hljs-number,.hljs-symbol{color:var(--warn)}
.hljs-title,.hljs-type,.hljs-built_in{color:var(--accent)}
.hljs-comment{color:var(--muted);font-style:italic}`;

const MEDIA = `
@media (max-width:40rem){main,.wrap{padding:1rem}h1{font-size:1.6rem}.card{padding:.75rem}th,td{padding:.4rem .5rem}}
@media print{
@page{margin:14mm}
body{background:none;font-size:10pt;print-color-adjust:exact}
main,.wrap{max-width:none;padding:0}
.no-print{display:none!important}
.scroll{overflow:visible}
tr{break-inside:avoid}
a{color:inherit;text-decoration:none}
code,pre{font-size:8pt}
}`;

/** The look of every page. A verdict's name as a class sets `--tone` and `--soft`. */
export const THEME_CSS: string = [TOKENS, TYPE, TABLES_AND_FORMS, COMPONENTS, MEDIA].join('');
