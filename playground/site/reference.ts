/** TypeDoc's pages, with links to the rest of the site, and from each entry to the sections that name it. */
import { join } from 'node:path';
import type { Api, Entry } from './api-entries.js';
import { listChapters, readChapter } from './chapters.js';
import { escapeHtml, rootFrom, siteLinks } from './html.js';
import { findMentions, subjectOf } from './mentions.js';
import { collect, type Files, readStyles } from './project.js';

/** TypeDoc follows the system's theme until the reader picks one. The rest of the site is dark. */
const DARK_BY_DEFAULT = `<script>localStorage['tsd-theme'] ??= 'dark';</script>`;

/** The most sections that an entry links to. */
const MAX_LINKS = 3;

/** A mention in a program counts for this much of one in the text, which explains the name. */
const PROGRAM_WEIGHT = 0.1;

/** Returns a function that gives an entry's links to the manual as HTML, the sections that say most of it first. */
function readManual(entries: Entry[]): (entry: Entry) => string {
  const mentions = listChapters()
    .map(readChapter)
    .flatMap((chapter) =>
      findMentions(chapter, entries).map(({ entry, section, code }) => ({
        subject: subjectOf(entry),
        member: entry.owner && entry.name,
        address: section.address,
        label: section.level > 1 ? `${chapter.title} › ${section.heading}` : chapter.title,
        weight: code ? 1 : PROGRAM_WEIGHT,
      })),
    );
  return (entry) => {
    const own = subjectOf(entry);
    const sections = new Map<string, (typeof mentions)[number]>();
    for (const mention of mentions) {
      if (mention.subject !== own || (entry.owner && mention.member !== entry.name)) continue;
      const weight = mention.weight + (sections.get(mention.address)?.weight ?? 0);
      sections.set(mention.address, { ...mention, weight });
    }
    const links = [...sections.values()]
      .sort((a, b) => b.weight - a.weight)
      .slice(0, MAX_LINKS)
      .map(({ address, label }) => `<a href="${rootFrom(entry.address)}${address}">${escapeHtml(label)}</a>`);
    return links.length > 0 ? `<p class="in-manual">In the manual: ${links.join('')}</p>` : '';
  };
}

/** The files of the API reference. */
export async function writeReference({ app, project, entries }: Api): Promise<Files> {
  const { PageEvent } = await import('typedoc');
  const linksOf = readManual(entries);
  const byAddress = new Map(entries.map((entry) => [entry.address, entry]));
  app.renderer.on(PageEvent.END, (page) => {
    const address = `api/${page.url}`;
    const addLinks = (heading: string, id?: string) => {
      const entry = byAddress.get(id ? `${address}#${id}` : address);
      return heading + (entry ? linksOf(entry) : '');
    };
    page.contents = page.contents
      ?.replace(/<a href="[^"]*" class="title">/, `<a href="${rootFrom(address)}" class="title">`)
      .replace('<body>', `$&${DARK_BY_DEFAULT}`)
      .replace('<div id="tsd-toolbar-links">', `$&${siteLinks(address)}`)
      .replace('</h1>', (end) => addLinks(end))
      .replace(/<h3 [^>]*id="([^"]+)".*?<\/h3>/gs, addLinks);
  });
  const files = await collect((folder) => app.generateDocs(project, join(folder, 'api')));
  return files.set('api/assets/custom.css', readStyles('reference', 'search'));
}
