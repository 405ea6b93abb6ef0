/** Pieces of HTML that several parts of the site share. */
import highlighter from 'highlight.js';

/** Text, made safe to put in HTML. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Code as HTML, coloured if its language is known. */
export function highlight(code: string, language: string): string {
  return highlighter.getLanguage(language)
    ? highlighter.highlight(code, { language }).value
    : escapeHtml(code);
}

/** Like `highlight`, with each line in a span, so that a line that wraps can be indented. */
export function highlightLines(code: string, language: string): string {
  // A colour can run over several lines. It is closed at the end of each, and opened again on the next.
  const open: string[] = [];
  const lines = highlight(code.trimEnd(), language).split('\n');
  return lines
    .map((line) => {
      const carried = open.join('');
      for (const [tag] of line.matchAll(/<[^>]+>/g)) {
        if (tag === '</span>') open.pop();
        else open.push(tag);
      }
      return `<span class="line">${carried}${line}${'</span>'.repeat(open.length)}\n</span>`;
    })
    .join('');
}

/** The way from a page of the site up to its root, such as `../`. */
export function rootFrom(page: string): string {
  return '../'.repeat(page.split('/').length - 1) || './';
}

/** Links to the parts of the site, and its search, for a page at this path. */
export function siteLinks(page: string): string {
  const parts = { play: 'Playground', manual: 'Manual', api: 'API' };
  const links = Object.entries(parts).map(
    ([folder, name]) =>
      `<a href="${rootFrom(page)}${folder}/" aria-current="${page.startsWith(`${folder}/`)}">${name}</a>`,
  );
  return `${links.join('')}<button id="open-search" aria-label="Search" aria-keyshortcuts="/ Control+K">
<svg viewBox="0 0 24 24" aria-hidden="true"><circle cx="10" cy="10" r="7"/><path d="m15 15 6 6"/></svg>
<span>Search <kbd>/</kbd></span></button>
<script defer src="${rootFrom(page)}theme/script.js"></script>`;
}

/** The bar along the top of a page at this path. */
export function siteHeader(page: string): string {
  return `<header class="site-header">
<a class="brand" href="${rootFrom(page)}"><img src="${rootFrom(page)}theme/logo.svg" alt="" width="30" height="30">carom</a>
<nav aria-label="Site">${siteLinks(page)}</nav>
</header>`;
}
