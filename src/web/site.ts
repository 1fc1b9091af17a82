// The script of every page of the site. The pages also work without it.
import { keepLiveRegionFresh } from './site/live-region.js';
import { showLocalTimes } from './site/local-times.js';

const liveRegion = document.getElementById('live');
if (liveRegion !== null) {
  keepLiveRegionFresh(liveRegion);
}
showLocalTimes(document);
