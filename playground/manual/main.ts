/** The script of the front page, the manual and the API reference. */
import { element, setText } from '../element.js';
import { addSearch } from './search.js';

const root = new URL('..', (document.currentScript as HTMLScriptElement).src);

for (const address of document.querySelectorAll('.site-address')) setText(address, root.href);
addSearch(element('open-search'), root);

// On a small screen the contents cover the text. They open at this chapter, and close when a section is picked.
const contents = document.querySelector<HTMLElement>('nav#contents');
contents?.addEventListener('toggle', () => {
  contents.scrollTop = contents.querySelector<HTMLElement>('[aria-current]')?.offsetTop ?? 0;
});
contents?.addEventListener('click', ({ target }) => {
  if (target instanceof HTMLAnchorElement) contents.togglePopover(false);
});
