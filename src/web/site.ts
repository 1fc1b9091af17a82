// The script of every page of the site. The pages also work without it.
import { askBeforeSending } from './site/confirm.js';
import { keepContestBarFresh } from './site/contest-bar.js';
import { keepLiveRegionsFresh } from './site/live-region.js';
import { showLocalTimes } from './site/local-times.js';

askBeforeSending();
showLocalTimes(document);
keepContestBarFresh();
keepLiveRegionsFresh();
