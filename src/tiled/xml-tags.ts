// fast-xml-parser passes over a broken attribute, and lets any end tag close any element. It does say where each
// element lies, so damage shows there. Its companion, fast-xml-validator 1.4, cannot be imported in a browser.
import type { XMLMetaData } from 'fast-xml-parser';
import { describe } from '../math/checks.js';

const NAME = /<[\w:.-]+/y;
const ATTRIBUTE = /\s+[\w:.-]+\s*=\s*("[^"]*"|'[^']*')/y;
const END = /\s*\/?>/y;

/** Where a match of `pattern` at `index` ends, or 0 if there is none. */
function skip(pattern: RegExp, source: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(source) ? pattern.lastIndex : 0;
}

function fail(source: string, index: number, problem: string): never {
  throw new Error(`line ${source.slice(0, index).split('\n').length}: ${problem}`);
}

/**
 * Throws unless the element starts with a whole tag, all of whose attributes are among the `count` that were read.
 * Returns where that tag ends.
 */
export function checkStartTag(source: string, { startIndex = 0 }: XMLMetaData, count: number): number {
  let at = skip(NAME, source, startIndex);
  let written = 0;
  for (let next; at && (next = skip(ATTRIBUTE, source, at)); at = next) written++;
  const end = at && skip(END, source, at);
  if (!end)
    fail(source, startIndex, `a tag is broken: ${describe(source.slice(startIndex, startIndex + 80))}`);
  if (written > count) fail(source, startIndex, 'a tag has an attribute twice');
  return end;
}

/** Throws unless the element ends with a tag of its own `name`. */
export function checkEndTag(source: string, { startIndex = 0, endIndex }: XMLMetaData, name: string): void {
  const last = endIndex === undefined ? '' : source.slice(source.lastIndexOf('<', endIndex - 1), endIndex);
  if (last.replace(/\s*>$/, '') !== `</${name}`) fail(source, startIndex, `<${name}> is not closed`);
}
