import type { drawDetail } from './detail.js';
import type { Kit } from './kit.js';

/** Opens a submission over the page. The address names it, so that it can be passed on. */
export const enableDialog = (kit: Kit, detail: typeof drawDetail): void => {
  const dialog = kit.find<HTMLDialogElement>('dialog');
  const open = (hash: string): boolean => {
    const entry = kit.entries[Number(/^#submission-(\d+)$/.exec(hash)?.[1])];
    if (entry !== undefined) {
      kit.find('#opened').replaceChildren(detail(kit, entry));
      history.replaceState(null, '', hash);
      dialog.ariaLabel = entry.file;
      dialog.showModal();
      kit.find('button', dialog).focus();
      dialog.scrollTop = 0;
    }
    return entry !== undefined;
  };
  addEventListener('click', (event) => {
    const href = (event.target as Element).closest('a')?.getAttribute('href');
    if (href && !event.ctrlKey && !event.metaKey && open(href)) {
      event.preventDefault();
    }
  });
  addEventListener('hashchange', () => open(location.hash));
  // The content fills the dialog, so only a press on the backdrop has the dialog itself as its target.
  dialog.addEventListener(
    'mousedown',
    ({ target, offsetX }) => target === dialog && (offsetX < 0 || offsetX > dialog.offsetWidth) && dialog.close(),
  );
  dialog.addEventListener('close', () => dialog.open || history.replaceState(null, '', location.href.split('#')[0]));
  open(location.hash);
};

export const enableThemeSwitch = ({ find }: Kit): void => {
  const button = find('#theme');
  const show = (isDark: boolean): void => {
    button.textContent = isDark ? 'Light theme' : 'Dark theme';
    button.onclick = () => {
      document.documentElement.dataset.theme = isDark ? 'light' : 'dark';
      show(!isDark);
    };
  };
  show(matchMedia('(prefers-color-scheme: dark)').matches);
  button.hidden = false;
};
