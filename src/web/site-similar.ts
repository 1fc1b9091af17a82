import { find } from './report/dom.js';
import { markMatches } from './report/mark-matches.js';

const pair = find('[data-matches]', HTMLElement);
markMatches(pair, JSON.parse(pair.dataset.matches ?? '[]'));
