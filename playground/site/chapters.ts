/** Reads the README and docs/ as the manual's chapters, each divided at its headings. */
import { readdirSync } from 'node:fs';
import { posix } from 'node:path';
import MarkdownIt, { type Token } from 'markdown-it';
import { highlight } from './html.js';
import { inProject, readText } from './project.js';

/** The files that the site serves as they are. */
export const IMAGE = /\.(svg|png|jpe?g|gif|webp)$/;

/** The parser and renderer of every page. */
export const markdown = new MarkdownIt({ html: true, highlight });

/** A heading, and all up to the next one. */
export interface Section {
  /** From 1 to 6, or 0 for what comes before the first heading. */
  level: number;
  id: string;
  heading: string;
  /** From the site's root. */
  address: string;
  tokens: Token[];
}

/** A Markdown file of the project. */
export interface Chapter {
  file: string;
  title: string;
  sections: Section[];
}

/** Where a file of the project is on the site. */
export function addressOf(file: string): string {
  if (file === 'README.md') return 'manual/index.html';
  if (/^docs\/(?!index\.md).*\.md$/.test(file)) return file.replace(/^docs/, 'manual').replace(/md$/, 'html');
  // Servers hide names that begin with a dot.
  return `manual/project/${file.replace(/(^|\/)\./g, '$1_')}${IMAGE.test(file) ? '' : '.html'}`;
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

/** The words of these tokens, with no markup and no blocks of code. */
export function textOf(tokens: Token[]): string {
  const wordsOf = ({ type, content }: Token) =>
    type === 'text' || type === 'code_inline' ? content : type === 'softbreak' ? ' ' : '';
  return tokens.flatMap(({ children }) => children?.map(wordsOf).join('') || []).join(' ');
}

/** Parses a file, and gives its headings their ids. */
export function readChapter(file: string): Chapter {
  const sections: Section[] = [];
  const ids = new Set<string>();
  markdown.parse(readText(file), {}).forEach((token, i, tokens) => {
    if (token.type === 'heading_open') {
      const heading = textOf([tokens[i + 1]]);
      const id = slugOf(heading, ids);
      token.attrSet('id', id);
      sections.push({
        level: Number(token.tag[1]),
        id,
        heading,
        address: `${addressOf(file)}#${id}`,
        tokens: [],
      });
    } else if (i === 0)
      sections.push({ level: 0, id: '', heading: '', address: addressOf(file), tokens: [] });
    sections.at(-1)!.tokens.push(token);
  });
  const title = sections.find(({ level }) => level === 1)?.heading ?? posix.basename(file, '.md');
  return { file, title: file === 'README.md' ? 'Overview' : title, sections };
}

/** The manual's pages: those in the README's tables in that order, and then the others. */
export function listChapters(): string[] {
  const rows = readText('README.md').match(/^\|.*/gm)?.join('\n') ?? '';
  const rank = (file: string) => (rows.includes(`(${file})`) ? rows.indexOf(`(${file})`) : rows.length);
  const names = readdirSync(inProject('docs'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.md'),
  );
  const files = names.map((name) => `docs/${name.replaceAll('\\', '/')}`);
  return ['README.md', ...files.sort().sort((a, b) => rank(a) - rank(b))];
}
