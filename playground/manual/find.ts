/** Ranks the site's topics for a query. */
import MiniSearch from 'minisearch';

/** A section of a chapter, or an entry of the API. */
export interface Topic {
  title: string;
  /** Its chapter, or its kind of entry. */
  place: string;
  /** From the site's root. */
  address: string;
  text: string;
  /** A section's programs. */
  code?: string;
}

/** A topic, and the words in it that match, in lower case. */
export interface Result extends Topic {
  terms: string[];
}

const MAX_RESULTS = 30;

/** The words of a question that say nothing of its subject. */
const FILLERS = new Set('a an and are can do does how i in is it my of the what why with'.split(' '));

const splitWords = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/** `World.castRay` has the parts `world`, `cast` and `ray`. */
const splitName = (name: string): string[] =>
  splitWords(name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase());

/** A name's parts joined in either order, as one may look for `castRay` as "raycast". */
const listSpellings = (name: string): string[] => [
  splitName(name).join(''),
  splitName(name).reverse().join(''),
];

const listTerms = (word: string): string[] => [...new Set([...listSpellings(word), ...splitName(word)])];

/** Indexes the topics, and returns a function that gives the best of them for a query. */
export function createFinder(topics: Topic[]): (query: string) => Result[] {
  const index = new MiniSearch({
    fields: ['title', 'place', 'text', 'code'],
    tokenize: splitWords,
    processTerm: listTerms,
  });
  index.addAll(topics.map((topic, id) => ({ ...topic, id })));

  return (query) => {
    const words = splitWords(query.toLowerCase());
    const subject = words.filter((word) => !FILLERS.has(word));
    const name = words.join('');
    const isName = (title: string) => listSpellings(title).includes(name);
    const search = (combineWith: 'AND' | 'OR', fuzzy: number) =>
      index.search((subject.length > 0 ? subject : words).join(' '), {
        combineWith,
        fuzzy,
        prefix: true,
        boost: { title: 3, code: 0.3 },
        // What is asked for by name comes first. A section explains, so it comes before an entry that matches as well.
        boostDocument(id: number) {
          const { title, code } = topics[id];
          return (
            (isName(title) ? 6 : isName(title.split('.').at(-1)!) ? 2 : 1) * (code === undefined ? 1 : 2)
          );
        },
      });
    // Only a query that finds nothing is taken to have a slip in it, or a word too many.
    let found = search('AND', 0);
    if (found.length === 0) found = search('OR', 0.25);
    return found.slice(0, MAX_RESULTS).map(({ id, terms }) => ({ ...topics[id], terms }));
  };
}
