/** How long a button says that it has copied, in milliseconds. */
const FEEDBACK_TIME = 1500;

/** Makes a button copy the text of `source`. Where the clipboard is closed, it selects the text instead. */
export function copyOnClick(button: HTMLElement, source: HTMLElement): void {
  const label = button.textContent;
  let timer: number | undefined;
  button.addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = 'Copied';
    } catch {
      getSelection()?.selectAllChildren(source);
      button.textContent = 'Selected';
    }
    clearTimeout(timer);
    timer = window.setTimeout(() => (button.textContent = label), FEEDBACK_TIME);
  });
}
