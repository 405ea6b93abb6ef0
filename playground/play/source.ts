/** The panel that shows a scene as a whole program, to copy or download. */
import { copyOnClick } from '../copy.js';
import { create, element } from '../element.js';
import type { Listings } from '../site/program.js';

const listings = import.meta.glob<Listings>(['../../examples/*.ts', '!**/index.ts'], {
  query: '?program',
  import: 'default',
});

const [panel, opener, code] = [element('source'), element('show-source'), element('code')];
const copy = element<HTMLButtonElement>('copy');
const language = element<HTMLSelectElement>('language');

/** Whether the panel covers the page. Keep it the same as the rule in source.css. */
const isSheet = matchMedia('(max-width: 1100px)');

let sceneName = '';

/** A sheet is an entry of the browser's history, so that Back closes it. */
const isInHistory = () => history.state?.source === true;

async function showListing(): Promise<void> {
  if (panel.hidden) return;
  const name = sceneName;
  copy.disabled = true;
  const listing = await listings[`../../examples/${name}.ts`]().catch(() => undefined);
  if (name !== sceneName) return;
  if (listing) code.innerHTML = listing[language.value as keyof Listings];
  else
    code.replaceChildren(create('span', {}, 'The source could not be loaded. Reload the page to try again.'));
  copy.disabled = !listing;
  code.parentElement?.scrollTo(0, 0);
}

function coverPage(): void {
  element('app').inert = isSheet.matches && !panel.hidden;
}

function setOpen(isOpen: boolean): void {
  if (panel.hidden !== isOpen) return;
  panel.hidden = !isOpen;
  opener.ariaExpanded = String(isOpen);
  coverPage();
  (isOpen ? element('hide-source') : opener).focus();
  void showListing();
}

function open(): void {
  if (isSheet.matches) history.pushState({ source: true }, '');
  setOpen(true);
}

function close(): void {
  if (panel.hidden) return;
  setOpen(false);
  if (isInHistory()) history.back();
}

/** Call once, after the first `showSource`. */
export function listenToSource(): void {
  opener.addEventListener('click', () => (panel.hidden ? open() : close()));
  element('hide-source').addEventListener('click', close);
  addEventListener('keydown', ({ key }) => {
    // An open popover takes the key for itself.
    if (key === 'Escape' && !document.querySelector(':popover-open')) close();
  });
  addEventListener('popstate', () => {
    if (isSheet.matches) setOpen(isInHistory());
  });
  isSheet.addEventListener('change', coverPage);
  language.addEventListener('change', showListing);
  copyOnClick(copy, code);
  setOpen(isInHistory());
}

/** Points the panel at a scene. */
export function showSource(name: string): void {
  sceneName = name;
  Object.assign(element('download'), { href: `../downloads/${name}.html`, download: `carom-${name}.html` });
  void showListing();
}
