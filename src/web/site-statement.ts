const COPIED_MS = 1500;

/** A site on plain HTTP, as in a classroom, has no `navigator.clipboard`. If all else fails, the text stays selected. */
const copy = async (source: HTMLElement): Promise<boolean> => {
  try {
    await navigator.clipboard.writeText(source.textContent ?? '');
    return true;
  } catch {
    getSelection()?.selectAllChildren(source);
    return document.execCommand('copy');
  }
};

const addCopyButton = (source: HTMLElement): void => {
  const caption = source.closest('figure')?.querySelector('figcaption');
  const sample = source.closest('.sample')?.querySelector('h2');
  const button = Object.assign(document.createElement('button'), {
    type: 'button',
    className: 'no-print',
    textContent: 'Copy',
  });
  button.title = `${sample?.textContent}: copy the ${caption?.textContent?.toLowerCase()}`;
  button.setAttribute('aria-live', 'polite');
  button.addEventListener('click', async () => {
    button.textContent = (await copy(source)) ? 'Copied' : 'Selected';
    setTimeout(() => {
      button.textContent = 'Copy';
    }, COPIED_MS);
  });
  caption?.append(button);
};

for (const source of document.querySelectorAll<HTMLElement>('#statement .panels pre')) {
  addCopyButton(source);
}

// A browser with no viewer would download the file at once.
if (navigator.pdfViewerEnabled) {
  for (const place of document.querySelectorAll<HTMLElement>('.statement [data-pdf]')) {
    const src = `${place.dataset.pdf}#navpanes=0&view=FitH`;
    place.append(Object.assign(document.createElement('iframe'), { src, title: 'The statement, as a PDF' }));
  }
}

// What is too large for the page scrolls, and so must be reachable by keyboard.
void document.fonts.ready.then(() => {
  for (const box of document.querySelectorAll<HTMLElement>('#statement, #statement :is(pre, table, .katex-display)')) {
    if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight) {
      box.tabIndex = 0;
    }
  }
});
