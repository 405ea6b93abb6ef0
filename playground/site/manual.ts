/** Renders the README and docs/ as the site's manual, with every file of the project that they link to. */
import { readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import type { Token } from 'markdown-it';
import type { Entry } from './api-entries.js';
import { addressOf, type Chapter, IMAGE, listChapters, markdown, readChapter } from './chapters.js';
import { escapeHtml, highlight, rootFrom, siteHeader } from './html.js';
import { findMentions } from './mentions.js';
import { installFromSite } from './package-files.js';
import { type Files, inProject, readText } from './project.js';
import { writeSearchIndex } from './search-index.js';
import { listStarters, starterLinks } from './starters.js';

/** An address with a scheme or a host, or one within the same page. */
const NOT_A_FILE = /^([a-z]+:|\/\/|#)/i;

/** A table's cell with more words than this is kept wide on a phone, and the table scrolls. */
const PROSE_WORDS = 6;

interface Page extends Chapter {
  html: string;
}

/** The file that a link in `from` leads to. That of a folder is its README. */
function findTarget(from: string, link: string): string | undefined {
  const path = posix.join(from, '..', decodeURI(link));
  const isFile = (file: string) => statSync(inProject(file), { throwIfNoEntry: false })?.isFile();
  return path.startsWith('..')
    ? undefined
    : isFile(path)
      ? path
      : [posix.join(path, 'README.md')].find(isFile);
}

/** `follow` is given each relative link, and returns its address on the site, if it has one. */
function followLinks(tokens: Token[], follow: (link: string) => string | undefined): void {
  for (const child of tokens.flatMap(({ children }) => children ?? [])) {
    const attribute = child.type === 'image' ? 'src' : 'href';
    const link = String(child.attrGet(attribute) ?? '#');
    if (NOT_A_FILE.test(link)) continue;
    const address = follow(link);
    if (address) child.attrSet(attribute, address);
    else child.attrs = child.attrs?.filter(([name]) => name !== attribute) ?? null;
  }
}

/** Offers each starter where a page says `<!-- starters -->`, and a starter under the title of its own README. */
function offerStarters(file: string, html: string): string {
  const root = rootFrom(addressOf(file));
  const own = listStarters().find(({ readme }) => readme === file);
  return own
    ? html.replace('</h1>', (end) => end + starterLinks(root, [own]))
    : html.replace('<!-- starters -->', () => starterLinks(root));
}

function renderMarkdown(file: string, entries: Entry[], follow: (link: string) => string | undefined): Page {
  const chapter = readChapter(file);
  const tokens = chapter.sections.flatMap(({ tokens }) => tokens);
  followLinks(tokens, follow);
  for (const { code, entry } of findMentions(chapter, entries)) {
    if (!code) continue;
    const address = escapeHtml(rootFrom(addressOf(file)) + entry.address);
    code.type = 'html_inline';
    code.content = `<a class="api" href="${address}"><code>${escapeHtml(code.content)}</code></a>`;
  }
  tokens.forEach((token, i) => {
    if (token.type === 'td_open' && tokens[i + 1].content.split(' ').length > PROSE_WORDS)
      token.attrSet('class', 'prose');
  });
  const html = markdown.renderer.render(tokens, markdown.options, {});
  return { ...chapter, html: offerStarters(file, installFromSite(html)) };
}

function renderSource(file: string): Page {
  const code = highlight(readText(file), posix.extname(file).slice(1));
  return {
    file,
    title: file,
    html: `<h1>${escapeHtml(file)}</h1><pre><code>${code}</code></pre>`,
    sections: [],
  };
}

function layOut(file: string, pages: Map<string, Page>, chapters: string[]): string {
  const address = addressOf(file);
  const root = rootFrom(address);
  const { title, html, sections } = pages.get(file)!;
  const linkTo = (chapter: string, attributes: string) =>
    `<a href="${root}${addressOf(chapter)}" ${attributes}>${escapeHtml(pages.get(chapter)!.title)}</a>`;
  const sectionLinks = sections
    .filter(({ level }) => level === 2)
    .map(({ id, heading }) => `<li><a href="#${id}">${escapeHtml(heading)}</a></li>`)
    .join('');
  const contents = chapters.map((chapter) =>
    chapter === file
      ? `<li>${linkTo(chapter, 'aria-current="page"')}<ul>${sectionLinks}</ul></li>`
      : `<li>${linkTo(chapter, '')}</li>`,
  );
  const place = chapters.indexOf(file);
  const neighbours = Object.entries(
    place < 0 ? {} : { prev: chapters[place - 1], next: chapters[place + 1] },
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<title>${escapeHtml(title)} · carom manual</title>
<link rel="icon" href="${root}theme/logo.svg">
<link rel="stylesheet" href="${root}theme/manual.css">
</head>
<body>
${siteHeader(address)}
<div class="manual">
<button popovertarget="contents">Contents</button>
<nav id="contents" popover aria-label="Contents"><ul>${contents.join('\n')}</ul></nav>
<main>
${html}
<footer>${neighbours.map(([rel, chapter]) => (chapter ? linkTo(chapter, `rel="${rel}"`) : '')).join('')}</footer>
</main>
</div>
</body>
</html>
`;
}

/** The manual's files. `warn` hears of each link that leads nowhere, which is left as plain text. */
export function writeManual(entries: Entry[], warn: (message: string) => void): Files {
  const chapters = listChapters();
  const files: Files = new Map([
    ['manual/search-index.js', writeSearchIndex(chapters.map(readChapter), entries)],
  ]);
  const pages = new Map<string, Page>();
  // The set grows as links are followed.
  const wanted = new Set(chapters);
  for (const file of wanted) {
    const follow = (link: string) => {
      const [path, fragment] = link.split('#');
      const target = findTarget(file, path);
      if (!target) return void warn(`${file} links to ${link}, which is not a file of the project.`);
      wanted.add(target);
      return rootFrom(addressOf(file)) + addressOf(target) + (fragment ? `#${fragment}` : '');
    };
    if (IMAGE.test(file)) files.set(addressOf(file), readFileSync(inProject(file)));
    else pages.set(file, file.endsWith('.md') ? renderMarkdown(file, entries, follow) : renderSource(file));
  }
  for (const file of pages.keys()) files.set(addressOf(file), layOut(file, pages, chapters));
  return files;
}

/** The README's first block in this language, as HTML with no element around it. */
export function firstBlock(language: string): string {
  const fence = markdown.parse(readText('README.md'), {}).find(({ info }) => info === language);
  if (!fence) throw new Error(`The front page shows the README's first ${language} block, and it has none.`);
  return installFromSite(highlight(fence.content.trimEnd(), language));
}
