/** What the search looks through: the chapters' sections and the API's entries. */
import type { Topic } from '../manual/find.js';
import type { Entry } from './api-entries.js';
import { type Chapter, markdown, textOf } from './chapters.js';

/** A script that sets the global `searchTopics`. */
export function writeSearchIndex(chapters: Chapter[], entries: Entry[]): string {
  const sections = chapters.flatMap(({ title, sections }) =>
    sections.map(({ level, heading, address, tokens }): Topic => ({
      title: level > 1 ? heading : title,
      place: level > 1 ? title : 'Manual',
      address,
      text: textOf(level > 0 ? tokens.slice(2) : tokens),
      code: tokens.flatMap(({ type, content }) => (type === 'fence' ? content : [])).join(''),
    })),
  );
  const names = entries
    .filter(({ inherited }) => !inherited)
    .map(({ name, owner, kind, summary, address }): Topic => ({
      title: owner ? `${owner.name}.${name}` : name,
      place: `API · ${kind}`,
      address,
      text: textOf(markdown.parse(summary, {})),
    }));
  return `searchTopics = ${JSON.stringify([...sections, ...names])};`;
}
