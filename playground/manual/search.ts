/** The search dialog. A query and what it finds only ever enter the page as text. */
import { create, setText } from '../element.js';
import { createFinder, type Result, type Topic } from './find.js';

/** Set by search-index.js. */
declare const searchTopics: Topic[];

/** In characters: the length of an excerpt, and how much of that may come before the match. */
const EXCERPT_LENGTH = 160;
const EXCERPT_LEAD = 40;

/** A script loads from a disk too, where `fetch` is refused. */
function loadTopics(root: URL): Promise<Topic[]> {
  return new Promise((resolve, reject) => {
    const src = new URL('manual/search-index.js', root).href;
    document.head.append(create('script', { src, onload: () => resolve(searchTopics), onerror: reject }));
  });
}

function showResult({ title, place, address, text, terms }: Result, root: URL): HTMLAnchorElement {
  // Terms have only letters and digits, so they are safe in a pattern.
  const pattern = new RegExp(`\\b(${[...terms].sort((a, b) => b.length - a.length).join('|')})`, 'i');
  const mark = (words: string) =>
    words.split(pattern).map((part, i) => (i % 2 ? create('mark', {}, part) : part));
  const start = text.lastIndexOf(' ', text.search(pattern) - EXCERPT_LEAD) + 1;
  const end = start + EXCERPT_LENGTH;
  const excerpt = `${start > 0 ? '… ' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
  return create(
    'a',
    { href: new URL(address, root).href, role: 'option', tabIndex: -1 },
    create('b', {}, ...mark(title)),
    create('small', {}, place),
    create('span', {}, ...mark(excerpt)),
  );
}

/** Makes `button`, `/` and Ctrl+K open the search. `root` is the site's address. */
export function addSearch(button: HTMLElement, root: URL): void {
  const label = 'Search the manual and the API';
  const input = create('input', {
    role: 'combobox',
    ariaLabel: label,
    placeholder: label,
    maxLength: 100,
    autocapitalize: 'off',
    autocomplete: 'off',
    spellcheck: false,
    enterKeyHint: 'go',
  });
  input.setAttribute('aria-controls', 'search-results');
  const close = create('button', {}, 'Close');
  const status = create('p', { role: 'status' });
  const list = create('div', { id: 'search-results', role: 'listbox', ariaLabel: 'Results', tabIndex: -1 });
  const header = create('header', {}, input, close);
  const dialog = create('dialog', { id: 'site-search', ariaLabel: 'Search' }, header, status, list);
  document.body.append(dialog);

  let finder: Promise<ReturnType<typeof createFinder>> | undefined;
  let options: HTMLAnchorElement[] = [];
  let selected = 0;

  function select(index: number): void {
    selected = index;
    options.forEach((option, i) => (option.ariaSelected = String(i === index)));
    input.setAttribute('aria-activedescendant', options[index]?.id ?? '');
    options[index]?.scrollIntoView({ block: 'nearest' });
  }

  async function update(): Promise<void> {
    if (!finder) setText(status, 'Loading…');
    const find = await (finder ??= loadTopics(root).then(createFinder)).catch(() => undefined);
    if (!find) {
      finder = undefined;
      return setText(status, 'The search could not be loaded. Type to try again.');
    }
    const query = input.value.trim();
    options = find(query).map((result, i) => Object.assign(showResult(result, root), { id: `result-${i}` }));
    list.replaceChildren(...options);
    input.ariaExpanded = String(options.length > 0);
    setText(status, query && options.length === 0 ? `Nothing matches “${query}”.` : '');
    select(0);
  }

  function open(): void {
    dialog.showModal();
    input.select();
    void update();
  }

  button.addEventListener('click', open);
  input.addEventListener('input', update);
  input.addEventListener('keydown', async (event) => {
    if (event.isComposing) return;
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move || event.key === 'Enter') event.preventDefault();
    if (move) select((selected + move + options.length) % options.length);
    // Enter may come before the index has.
    if (event.key === 'Enter') await finder?.then(() => setTimeout(() => options[selected]?.click()));
  });
  dialog.addEventListener('click', ({ target }) => {
    if (target === dialog || target === close || (target as Element).closest('a')) dialog.close();
  });
  // This listener comes before that of TypeDoc's own search, which has the same keys.
  addEventListener(
    'keydown',
    (event) => {
      if (event.key !== (event.ctrlKey || event.metaKey ? 'k' : '/')) return;
      event.stopPropagation();
      if (dialog.open && event.key === '/') return;
      event.preventDefault();
      open();
    },
    { capture: true },
  );
}
