/// <reference lib="dom" />
// Runs in the page. It is embedded as its own text, so it must use nothing from outside itself.

/** Shows times in the reader's zone, and keeps the part marked `data-live` fresh for as long as it is marked. */
export const enliven = (): void => {
  const showTimes = (): void => {
    for (const time of Array.from(document.querySelectorAll('time'))) {
      time.textContent = new Date(time.dateTime).toLocaleString(undefined, {
        dateStyle: 'medium',
        timeStyle: 'medium',
      });
    }
  };
  let last = document.getElementById('live')?.outerHTML;
  const refresh = async (part: Element): Promise<void> => {
    const response = await fetch(location.href);
    const fresh = new DOMParser().parseFromString(await response.text(), 'text/html').getElementById('live');
    if (response.ok && fresh !== null && fresh.outerHTML !== last) {
      last = fresh.outerHTML;
      part.setAttribute('data-live', fresh.getAttribute('data-live') ?? '');
      // A wide table stays where its reader scrolled it to.
      const left = part.querySelector('.scroll')?.scrollLeft ?? 0;
      part.replaceChildren(...Array.from(fresh.childNodes));
      showTimes();
      part.querySelector('.scroll')?.scrollTo({ left });
    }
  };
  const follow = (): void => {
    const part = document.getElementById('live');
    const delay = Number(part?.getAttribute('data-live'));
    if (part !== null && delay > 0) {
      // A server that is away for a moment is simply asked again.
      setTimeout(() => (document.hidden ? Promise.resolve() : refresh(part)).then(follow, follow), delay);
    }
  };
  showTimes();
  follow();
};
