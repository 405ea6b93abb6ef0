/** Finds the API entries that a chapter names in code type. A name that could mean several things is left alone. */
import type { Token } from 'markdown-it';
import type { Entry } from './api-entries.js';
import { type Chapter, type Section, textOf } from './chapters.js';

/** A place where a chapter names an entry. */
export interface Mention {
  entry: Entry;
  section: Section;
  /** The name in running text, which may be made a link. A name in a program has none. */
  code?: Token;
}

/** A name, perhaps quoted or after `new`, and then its arguments, its value or nothing. */
const NAME = /^(?:new |')?([\w./-]+)(\(|'$|: | = |\[|$)/;

/** What a program imports from the package, and the methods that it calls. */
const IN_PROGRAM = /(?<=import \{[\w, ]*)\w+(?=[\w, ]*\} from 'carom)|\w+(\.\w+)+(?=\()/g;

/** `Body`, `BodyOptions` and `BodyEvents` are one subject, and a member means the same in each. */
export function subjectOf({ owner, name }: Entry): string {
  return (owner?.name ?? name).replace(/(Options|Events)$/, '');
}

/** The entries that a name such as `World`, `mass` or `world.stats.contacts` could mean. */
function lookUp(path: string, entries: Entry[]): Entry[] {
  const [name, receiver] = path.split('.').reverse();
  const named = entries.filter((entry) => entry.name === name);
  if (receiver === undefined) {
    const exports = named.filter(({ owner }) => !owner);
    return exports.length > 0 ? exports : named.filter(({ inherited }) => !inherited);
  }
  // The receiver is a type, or a variable or a property that is named after one: `map` for a `TiledMap`.
  const type = receiver[0]?.toUpperCase() + receiver.slice(1);
  const exact = named.filter(({ owner }) => owner?.name === type);
  if (exact.length > 0 || type === receiver) return exact;
  const types = entries.filter((entry) => entry.name === receiver).map((entry) => entry.type);
  return named.filter(({ owner }) => owner && (owner.name.endsWith(type) || types.includes(owner.name)));
}

/** The one that the text means, if they are all of one subject. `name: value` is an option. */
function choose(candidates: Entry[], text: string): Entry | undefined {
  if (new Set(candidates.map(subjectOf)).size !== 1) return undefined;
  const option = candidates.find(({ owner }) => owner?.name.endsWith('Options'));
  return option && /^\w+: /.test(text) ? option : candidates[0];
}

/** The code in a section's text, but for headings, links, and other engines' columns in a table that has one for carom. */
function listCode({ tokens }: Section): Token[] {
  const found: Token[] = [];
  let isOurs: boolean[] = [];
  let column = 0;
  tokens.forEach((token, i) => {
    if (token.type === 'table_close') isOurs = [];
    if (token.type === 'tr_open') column = 0;
    if (token.type === 'td_close') column++;
    if (token.type === 'th_open') isOurs.push(/^carom\b/i.test(textOf([tokens[i + 1]])));
    if (tokens[i - 1]?.type === 'heading_open' || (isOurs.includes(true) && !isOurs[column])) return;
    let depth = 0;
    for (const child of token.children ?? []) {
      if (child.tag === 'a') depth += child.nesting;
      if (child.type === 'code_inline' && depth === 0) found.push(child);
    }
  });
  return found;
}

/** Each place where the chapter names an entry. */
export function findMentions({ sections }: Chapter, entries: Entry[]): Mention[] {
  const names = sections.flatMap((section) => {
    const programs = section.tokens.filter(({ type }) => type === 'fence');
    const inPrograms = programs.flatMap(({ content }) => content.match(IN_PROGRAM) ?? []);
    return [
      ...listCode(section).map((code) => ({ text: code.content, code })),
      ...inPrograms.map((text) => ({ text, code: undefined })),
    ].map(({ text, code }) => {
      const [, path = '', after] = NAME.exec(text) ?? [];
      const isQuoted = text.startsWith("'");
      const candidates = lookUp(path, entries).filter(
        ({ owner }) => !isQuoted || owner?.name.endsWith('Events'),
      );
      // A plain word, such as `bodies`, may as well be a folder or a column.
      const isPlain = /^[a-z]+$/.test(path) && after !== '(' && !isQuoted && candidates[0]?.owner;
      return { section, code, text, candidates, sure: isPlain ? undefined : choose(candidates, text) };
    });
  });

  // The rest are settled by the subjects that the section surely names, or else the chapter.
  return names.flatMap(({ section, code, text, candidates, sure }) => {
    const settle = (near: typeof names) => {
      const subjects = new Set(near.map(({ sure }) => sure && subjectOf(sure)));
      return choose(
        candidates.filter((entry) => subjects.has(subjectOf(entry))),
        text,
      );
    };
    const entry = sure ?? settle(names.filter((other) => other.section === section)) ?? settle(names);
    return entry ? [{ entry, section, code }] : [];
  });
}
