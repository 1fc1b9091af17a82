// The functions in browser/ travel to the page as text, so each may use only its arguments and the browser's globals.
import { drawCatches } from './browser/catches.js';
import { enableDialog, enableThemeSwitch } from './browser/controls.js';
import { drawDetail } from './browser/detail.js';
import { enableFilters } from './browser/filter.js';
import { drawGrid } from './browser/grid.js';
import { createKit } from './browser/kit.js';
import { drawPlot } from './browser/plot.js';
import { enableSorting } from './browser/sort.js';

// A browser hashes a script after it has turned CRLF into LF.
export const REPORT_SCRIPT: string = `{
const kit = (${createKit})();
const detail = ${drawDetail};
(${enableThemeSwitch})(kit);
(${enableSorting})(kit);
(${enableFilters})(kit, { catches: ${drawCatches}, grid: ${drawGrid}, plot: ${drawPlot} }, detail);
(${enableDialog})(kit, detail);
}`.replaceAll('\r\n', '\n');
