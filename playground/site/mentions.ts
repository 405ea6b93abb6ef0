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

/** The fewest names of a paragraph or column that a subject must have, to settle one that is in doubt. */
const MIN_SUPPORT = 3;

/** `Body`, `BodyOptions` and `BodyEvents` are one subject, and a member means the same in each. */
export function subjectOf({ owner, name }: Entry): string {
  return (owner?.name ?? name).replace(/(Options|Events)$/, '');
}

/** The entries that a name such as `World`, `mass` or `world.stats.contacts` could mean. */
function lookUp(path: string, entries: Entry[]): Entry[] {
  const [name, receiver] = path.split('.').reverse();
  const named = entries.filter((entry) => entry.name === name);
  if (receiver === undefined) return named.filter(({ inherited }) => !inherited);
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

function unlinkedCode({ children }: Token): Token[] {
  let depth = 0;
  return (children ?? []).filter(({ tag, nesting, type }) => {
    if (tag === 'a') depth += nesting;
    return type === 'code_inline' && depth === 0;
  });
}

/**
 * The code in each paragraph of a section, and in each column of its tables. It leaves out headings, links, and other
 * engines' columns in a table that has one for carom.
 */
function listCode({ tokens }: Section): Token[][] {
  const blocks: Token[][] = [];
  let columns: { isOurs: boolean; code: Token[] }[] = [];
  let column = 0;
  tokens.forEach(({ type }, i) => {
    if (type === 'table_open') columns = [];
    if (type === 'tr_open') column = 0;
    if (type === 'th_open') columns.push({ isOurs: /^carom\b/i.test(textOf([tokens[i + 1]])), code: [] });
    if (type === 'td_open') columns[column++].code.push(...unlinkedCode(tokens[i + 1]));
    if (type === 'paragraph_open') blocks.push(unlinkedCode(tokens[i + 1]));
    if (type === 'table_close') {
      const ours = columns.filter(({ isOurs }) => isOurs);
      blocks.push(...(ours.length > 0 ? ours : columns).map(({ code }) => code));
    }
  });
  return blocks;
}

/** The entry that each name of one paragraph, column or program means, where that can be told. */
function resolve(texts: string[], entries: Entry[]): (Entry | undefined)[] {
  const names = texts.map((text) => {
    const [, path = '', after] = NAME.exec(text) ?? [];
    const isQuoted = text.startsWith("'");
    const candidates = lookUp(path, entries).filter(
      ({ owner }) => !isQuoted || owner?.name.endsWith('Events'),
    );
    // A plain word, such as `bodies`, may as well be a folder or a column.
    const isPlain = /^[a-z]+$/.test(path) && after !== '(' && !isQuoted;
    const alone = candidates.find(({ owner }) => !owner) ?? (isPlain ? undefined : choose(candidates, text));
    return { text, path, candidates, alone };
  });
  // A name belongs with at least half of those around it: to their subject, or among the exports.
  const groupOf = (entry: Entry) => entry.owner && subjectOf(entry);
  const count = (some: typeof names) => new Set(some.map(({ path }) => path)).size;
  const support = (entry: Entry) =>
    count(names.filter(({ candidates }) => candidates.map(groupOf).includes(groupOf(entry))));
  return names.map(({ text, candidates, alone }) => {
    const most = Math.max(MIN_SUPPORT, count(names) / 2, ...candidates.map(support));
    const best = candidates.filter((entry) => support(entry) === most);
    return choose(best, text) ?? alone;
  });
}

/** Each place where the chapter names an entry. */
export function findMentions({ sections }: Chapter, entries: Entry[]): Mention[] {
  return sections.flatMap((section) => {
    const find = (texts: string[], code: Token[] = []) =>
      resolve(texts, entries).flatMap((entry, i) => (entry ? [{ entry, section, code: code[i] }] : []));
    const programs = section.tokens.filter(({ type }) => type === 'fence');
    return [
      ...listCode(section).flatMap((code) =>
        find(
          code.map(({ content }) => content),
          code,
        ),
      ),
      ...programs.flatMap(({ content }) => find(content.match(IN_PROGRAM) ?? [])),
    ];
  });
}
