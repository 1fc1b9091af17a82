/** Makes a button switch the page between the light and the dark theme. */
export const enableThemeSwitch = (button: HTMLElement): void => {
  let isDark = matchMedia('(prefers-color-scheme: dark)').matches;
  const showLabel = (): void => {
    button.textContent = isDark ? 'Light theme' : 'Dark theme';
  };
  button.addEventListener('click', () => {
    isDark = !isDark;
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
    showLabel();
  });
  showLabel();
  button.hidden = false;
};
