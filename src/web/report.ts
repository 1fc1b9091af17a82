// The script of report.html. src/report/html/report.tsx writes the page that it works on.
import { enableDialog } from './report/dialog.js';
import { find } from './report/dom.js';
import { enableFilters } from './report/filters.js';
import { enablePrinting } from './report/print.js';
import { renderProblemSections } from './report/problem-sections.js';
import { enableSorting } from './report/sort.js';
import { enableThemeSwitch } from './report/theme-switch.js';

enableThemeSwitch(find('#theme', HTMLButtonElement));
enableSorting(find('#scoreboard table', HTMLTableElement));
const getShown = enableFilters(find('#filters', HTMLFormElement), renderProblemSections);
enablePrinting(getShown);
enableDialog(find('dialog', HTMLDialogElement));
