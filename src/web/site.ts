// The script of every page of the site. The pages also work without it.
import { askBeforeSending } from './site/confirm.js';
import { keepLiveRegionFresh } from './site/live-region.js';
import { showLocalTimes } from './site/local-times.js';

for (const region of document.querySelectorAll<HTMLElement>('[data-live]')) {
  keepLiveRegionFresh(region);
}
askBeforeSending();
showLocalTimes(document);
