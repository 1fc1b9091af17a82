// What the script says under the form's buttons. A screen reader reads each as it comes.

export const showStatus = (text: string, isWorking = false): void => {
  const status = document.getElementById('form-status');
  status?.replaceChildren(text);
  status?.classList.toggle('working', isWorking);
  document.getElementById('form-error')?.replaceChildren();
};

export const showError = (...content: readonly (string | Node)[]): void => {
  const notice = Object.assign(document.createElement('p'), { className: 'notice error', role: 'alert' });
  notice.append(...content);
  showStatus('');
  document.getElementById('form-error')?.append(notice);
  notice.scrollIntoView({ block: 'nearest' });
};
