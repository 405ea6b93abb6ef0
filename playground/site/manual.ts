/** Renders the README and docs/ as the site's manual, with every file of the project that they link to. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import MarkdownIt from 'markdown-it';
import { escapeHtml, highlight, rootFrom, siteHeader } from './html.js';
import { type Files, inProject, readText } from './project.js';

const STYLES = ['base', 'pages', 'code', 'manual'];
const IMAGE = /\.(svg|png|jpe?g|gif|webp)$/;

/** An address with a scheme or a host, or one within the same page. */
const NOT_A_FILE = /^([a-z]+:|\/\/|#)/i;

/** A table's cell with more words than this is kept wide on a phone, and the table scrolls. */
const PROSE_WORDS = 6;

const markdown = new MarkdownIt({ html: true, highlight });

interface Page {
  title: string;
  html: string;
  /** The second-level headings. */
  sections: { id: string; text: string }[];
}

/** Where a file of the project is on the site. */
function addressOf(file: string): string {
  if (file === 'README.md') return 'manual/index.html';
  if (/^docs\/(?!index\.md).*\.md$/.test(file)) return file.replace(/^docs/, 'manual').replace(/md$/, 'html');
  // Servers hide names that begin with a dot.
  return `manual/project/${file.replace(/(^|\/)\./g, '$1_')}${IMAGE.test(file) ? '' : '.html'}`;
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

/** A heading's id, made as GitHub makes it, so that one link works there and here. */
function slugOf(text: string, taken: Set<string>): string {
  const slug = text
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
  let id = slug;
  for (let n = 1; taken.has(id); n++) id = `${slug}-${n}`;
  taken.add(id);
  return id;
}

/** `follow` is given each relative link, and returns its address on the site, if it has one. */
function renderMarkdown(file: string, follow: (link: string) => string | undefined): Page {
  const tokens = markdown.parse(readText(file), {});
  const page: Page = { title: '', html: '', sections: [] };
  const ids = new Set<string>();
  tokens.forEach((token, i) => {
    if (token.type === 'heading_open') {
      const text = (tokens[i + 1].children ?? []).map(({ content }) => content).join('');
      const id = slugOf(text, ids);
      token.attrSet('id', id);
      if (token.tag === 'h1') page.title ||= text;
      if (token.tag === 'h2') page.sections.push({ id, text });
    }
    if (token.type === 'td_open' && tokens[i + 1].content.split(' ').length > PROSE_WORDS)
      token.attrSet('class', 'prose');
    for (const child of token.children ?? []) {
      const attribute = child.type === 'image' ? 'src' : 'href';
      const link = String(child.attrGet(attribute) ?? '#');
      if (NOT_A_FILE.test(link)) continue;
      const address = follow(link);
      if (address) child.attrSet(attribute, address);
      else child.attrs = child.attrs?.filter(([name]) => name !== attribute) ?? null;
    }
  });
  page.title ||= posix.basename(file, '.md');
  page.html = markdown.renderer.render(tokens, markdown.options, {});
  return page;
}

function renderSource(file: string): Page {
  const code = highlight(readText(file), posix.extname(file).slice(1));
  return { title: file, html: `<h1>${escapeHtml(file)}</h1><pre><code>${code}</code></pre>`, sections: [] };
}

/** The manual's pages: those in the README's tables in that order, and then the others. */
function listChapters(): string[] {
  const rows = readText('README.md').match(/^\|.*/gm)?.join('\n') ?? '';
  const rank = (file: string) => (rows.includes(`(${file})`) ? rows.indexOf(`(${file})`) : rows.length);
  const names = readdirSync(inProject('docs'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.md'),
  );
  const files = names.map((name) => `docs/${name.replaceAll('\\', '/')}`);
  return ['README.md', ...files.sort().sort((a, b) => rank(a) - rank(b))];
}

function layOut(file: string, pages: Map<string, Page>, chapters: string[]): string {
  const address = addressOf(file);
  const root = rootFrom(address);
  const { title, html, sections } = pages.get(file)!;
  const linkTo = (chapter: string, attributes: string) => {
    const name = chapter === 'README.md' ? 'Overview' : pages.get(chapter)!.title;
    return `<a href="${root}${addressOf(chapter)}" ${attributes}>${escapeHtml(name)}</a>`;
  };
  const sectionLinks = sections
    .map(({ id, text }) => `<li><a href="#${id}">${escapeHtml(text)}</a></li>`)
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
<link rel="icon" href="${root}manual/logo.svg">
<link rel="stylesheet" href="${root}manual/style.css">
</head>
<body>
${siteHeader(address, `${root}manual/logo.svg`)}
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
export function writeManual(warn: (message: string) => void): Files {
  const files: Files = new Map([
    ['manual/style.css', STYLES.map((name) => readText(`playground/styles/${name}.css`)).join('\n')],
    ['manual/logo.svg', readText('playground/logo.svg')],
  ]);
  const chapters = listChapters();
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
    else pages.set(file, file.endsWith('.md') ? renderMarkdown(file, follow) : renderSource(file));
  }
  for (const file of pages.keys()) files.set(addressOf(file), layOut(file, pages, chapters));
  return files;
}

/** The README's first program, as HTML. */
export function firstProgram(): string {
  const fence = markdown.parse(readText('README.md'), {}).find(({ info }) => info === 'js' || info === 'ts');
  if (!fence) throw new Error("The front page shows the README's first js block, and it has none.");
  return `<pre><code>${highlight(fence.content, fence.info)}</code></pre>`;
}
