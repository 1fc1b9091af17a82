const LAYOUT = `
html{scroll-padding-top:4.5rem}
html:has(dialog[open]){overflow:hidden}
header{display:flex;justify-content:space-between;align-items:start;gap:1rem;margin-top:.5rem}
header h1,header p{margin:0}
footer{margin-top:2.5rem;font-size:.8125rem}
h2{margin-bottom:0}h2+p{margin-top:.15rem}
.problems{display:grid;grid-template-columns:repeat(auto-fit,minmax(14rem,1fr));gap:.75rem;list-style:none;padding:0;margin:1.25rem 0 .5rem}
.problems .card{margin:0;min-width:0;padding:.85rem 1.1rem}
.problems a{font-weight:600;color:inherit;text-decoration:none}.problems a:hover{text-decoration:underline}
.problems p{margin:0}.problems p b{font-size:1.5rem}
.shares{display:block;width:100%;height:8px;margin:.35rem 0 .45rem;border-radius:4px;background:var(--sunken)}
.shares rect{fill:var(--tone);stroke:var(--surface);stroke-width:1.5}
.legend{display:flex;flex-wrap:wrap;gap:.1rem .9rem;font-size:.8125rem;color:var(--muted);margin-bottom:0}
.legend>span{color:var(--tone,inherit)}
#filters{position:sticky;top:0;z-index:1;display:flex;flex-wrap:wrap;align-items:center;gap:.5rem;padding:.6rem 0;background:var(--page)}
#filters [type=search]{flex:0 1 18rem}#filters select{max-width:14rem}#filters output{margin-left:auto}
.flush{padding:0}
.pair{display:grid;grid-template-columns:1fr 1fr;gap:.75rem}.pair>*{min-width:0}
.uneven{grid-template-columns:2fr 3fr}.uneven>.card{margin:0}
.pager{display:flex;align-items:center;justify-content:end;gap:.5rem;font-size:.8125rem}
.pager button{padding:.15rem .6rem}
[aria-disabled=true]{opacity:.5;cursor:default}
#ignored td,.catches td{overflow-wrap:anywhere;vertical-align:top}`;

const SCOREBOARD = `
#scoreboard h2{margin-top:.75rem}
#scoreboard thead th{padding-block:.55rem}
#scoreboard thead button{border:0;padding:0;background:none;text-align:inherit}
#scoreboard [aria-sort]{color:var(--text)}
#scoreboard thead button::after{content:" ↕"/"";opacity:.5}
#scoreboard [aria-sort=ascending] button::after{content:" ↑"/"";opacity:1}
#scoreboard [aria-sort=descending] button::after{content:" ↓"/"";opacity:1}
#scoreboard tbody tr>*{padding-block:.25rem}
#scoreboard tbody th{overflow-wrap:anywhere;min-width:8rem}
#scoreboard tbody tr:hover,.grid tbody tr:hover{background:var(--page)}
th small{font-weight:400;white-space:nowrap}
.rank{width:1%}.problem{width:14rem}.total{font-weight:700}
.none{color:var(--muted);text-align:center}
.score{display:flex;justify-content:space-between;align-items:baseline;gap:.5rem;padding:.1rem .6rem;border-radius:5px;background:var(--soft);color:var(--tone);text-decoration:none;white-space:nowrap}
.score:hover{box-shadow:inset 0 0 0 1px}
.score small{font-size:.75rem;font-weight:600}.score small span{font-weight:400}
#nobody{padding:.5rem 1rem}`;

// A passed test is pale and blank, and a failed one is solid with a letter, so the grid reads in grey too.
const GRID_AND_PLOTS = `
.grid,.catches{font-size:.8125rem}
.grid tr>*{padding:2px .5rem 2px 0;border:0}
.grid tbody th{min-width:10rem;overflow-wrap:anywhere}
.grid tr>:last-child{width:100%;padding:1px .5rem 1px .25rem}
.grid .badge{font-size:.6875rem;padding:0 .45rem}
.grid a,.catches a{color:inherit;text-decoration-color:var(--line)}
.grid a:hover,.catches a:hover{color:var(--accent);text-decoration-color:currentColor}
.grid small,.spare{color:var(--muted)}
.cells{display:flex}
.cells>*{flex:1 1 0;width:5px;min-width:5px;max-width:22px;text-align:center;font:700 9px/20px var(--mono)}
.cells b{display:flex;justify-content:center;font-weight:400;font-size:10px}
.cells i{height:20px;background:var(--tone);color:var(--surface);box-shadow:inset -.5px 0 var(--surface)}
.cells .AC{background:var(--soft)}
.cells .SKIPPED{background:none;color:var(--tone)}
.legend .cells{display:inline-flex;width:12px;vertical-align:middle}.legend .cells i{height:16px;line-height:16px}
.catches tr>:first-child{padding-left:0;width:44%}
.catches tr>*{padding-block:.3rem}.catches .number{width:1%}
.catches p{margin-bottom:0}
.more{padding:0 .35rem;font-size:.75rem;color:var(--muted);white-space:nowrap}
.plot{display:block;width:100%}
.plot text{fill:var(--muted);font-size:11px}
.plot .rule{stroke:var(--line)}
.plot .limit{stroke:var(--text);stroke-dasharray:4 3}
.plot rect,.plot circle{fill:var(--tone)}
.plot circle{stroke:var(--surface)}
.plot a text{fill:var(--surface);font-size:9px;font-weight:700}`;

const DETAIL = `
dialog{width:min(66rem,100% - 1rem);max-width:none;max-height:calc(100% - 3rem);margin:1.5rem auto auto;padding:1.25rem 1.75rem;border:1px solid var(--line);border-radius:12px;background:var(--surface);color:inherit}
dialog::backdrop{background:#0009}
dialog form{position:sticky;top:0;z-index:1;float:right;margin-left:1rem}
article h2{margin:0 0 .5rem}
.reason{white-space:pre-wrap;overflow-wrap:anywhere}
.groups{display:flex;flex-wrap:wrap;gap:.4rem;list-style:none;margin:.5rem 0;padding:0;font-size:.8125rem}
.groups li{border:1px solid var(--line);border-radius:6px;padding:.25rem .5rem}`;

const MEDIA = `
@media screen{#printed{display:none}[id^=problem-]{content-visibility:auto;contain-intrinsic-height:auto 60rem}}
@media screen and (max-width:52rem){.pair{grid-template-columns:1fr}#filters{position:static}dialog{padding:1rem}}
@media print{
#filters>:not(output),.pager button{display:none}
#filters{position:static;background:none}
#scoreboard thead button::after{content:none!important}
.problems{grid-template-columns:repeat(3,1fr)}
.problem{width:auto}.score small span{display:block}
#scoreboard tr>*{padding-inline:.35rem}.problems p .muted{display:inline-block}
.uneven{display:block}.uneven>.card{margin:.75rem 0}.usage{max-width:10cm}
.card:has(.usage),.pair figure{break-inside:avoid}
h2+p{break-after:avoid}
.grid tbody th{min-width:9rem}
.cells>*{width:0;min-width:0;font-size:6px}
#printed{break-before:page}
#printed article{border-top:1px solid var(--text);padding-top:1rem;margin-bottom:1.5rem}
}`;

export const REPORT_CSS: string = [LAYOUT, SCOREBOARD, GRID_AND_PLOTS, DETAIL, MEDIA].join('');
