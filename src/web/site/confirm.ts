/** A form with `data-confirm` is sent only if the user agrees to that question. */
export const askBeforeSending = (): void => {
  document.addEventListener('submit', (event) => {
    const question = event.target instanceof HTMLFormElement ? event.target.dataset.confirm : undefined;
    if (question !== undefined && !confirm(question)) {
      event.preventDefault();
    }
  });
};
