/** On top of the reports' theme. */
export const SITE_CSS: string = `
.top{background:var(--surface);border-bottom:1px solid var(--line)}
.top .wrap{display:flex;flex-wrap:wrap;align-items:center;gap:.4rem 1.5rem;padding-block:.6rem}
.brand{font:700 1.2rem Charter,"Iowan Old Style",Georgia,serif;color:inherit;text-decoration:none}
nav{display:flex;flex-wrap:wrap;gap:.2rem 1.1rem;flex:1}
nav a{color:var(--muted);text-decoration:none;padding:.25rem 0;border-bottom:2px solid transparent}
nav a:hover,nav a[aria-current]{color:var(--text);border-color:var(--accent)}
.row{display:flex;flex-wrap:wrap;align-items:center;gap:.5rem .75rem}
.spread{justify-content:space-between}
.narrow{max-width:22rem;margin:3rem auto}.narrow input,.narrow button{width:100%}
label{display:block;margin:.75rem 0;font-weight:600}label>*{display:block;margin-top:.25rem;font-weight:400}
.columns{display:grid;grid-template-columns:minmax(0,3fr) minmax(0,2fr);gap:0 2rem;align-items:start}
.statement h1{display:none}.statement h2{font-size:1.2rem;margin-top:1.5rem}
math{font-size:1.1em}math[display=block]{overflow-x:auto;margin:.75rem 0}
.board td,.board thead th:nth-child(n+3){text-align:center}
.board td>span{display:block;min-width:4rem;padding:.1rem .4rem;border-radius:6px;background:var(--soft);color:var(--tone);font-weight:600;white-space:nowrap}
.board small{display:block;font-weight:400}
.me{background:var(--sunken)}
.result{font-size:1.15rem}.result .badge{font-size:1rem}
@media (max-width:56rem){.columns{display:block}}
@media (max-width:40rem){
.top .wrap{column-gap:.75rem}nav{order:3;flex-basis:100%;column-gap:.7rem;font-size:.9rem}
.who{flex:1 1 0;min-width:0;overflow:hidden;text-overflow:ellipsis;white-space:nowrap;text-align:right}
:is(.board,.list) :is(th,td){padding-inline:.25rem;font-size:.8rem}
:is(.board,.list) .name{min-width:4.5rem;overflow-wrap:anywhere}
.wide{display:none}}`;
