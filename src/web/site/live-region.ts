import { showLocalTimes } from './local-times.js';

/** The element with this id in a new copy of the page. Null if there is none, or the server cannot be reached. */
const fetchElement = async (id: string): Promise<HTMLElement | null> => {
  try {
    const response = await fetch(location.href);
    return response.ok ? new DOMParser().parseFromString(await response.text(), 'text/html').getElementById(id) : null;
  } catch {
    return null;
  }
};

const replaceContent = (region: HTMLElement, fresh: HTMLElement): void => {
  // A wide table stays where its reader scrolled it to.
  const left = region.querySelector('.scroll')?.scrollLeft;
  region.dataset.live = fresh.dataset.live;
  region.replaceChildren(...fresh.childNodes);
  showLocalTimes(region);
  region.querySelector('.scroll')?.scrollTo({ left });
};

/** Refreshes `region` for as long as it has topics. */
export const keepLiveRegionFresh = async (region: HTMLElement): Promise<void> => {
  // Unchanged content is left alone, so that the reader keeps their selection and focus.
  let lastHtml = region.outerHTML;
  while (region.dataset.live) {
    await new Promise((resolve) => setTimeout(resolve, 1500));
    const fresh = document.hidden ? null : await fetchElement(region.id);
    if (fresh !== null && fresh.outerHTML !== lastHtml) {
      lastHtml = fresh.outerHTML;
      replaceContent(region, fresh);
    }
  }
};
