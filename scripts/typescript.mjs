import { createRequire } from 'node:module';

// Importing a CommonJS module makes Node scan all of it for exports, which takes longer than loading it.
export const ts = createRequire(import.meta.url)('typescript');

/** The syntax tree of a text in TypeScript, or in the language of `fileName`. */
export const parse = (text, fileName = 'text.ts') =>
  ts.createSourceFile(fileName, text, ts.ScriptTarget.Latest, true);

/** A node of a syntax tree, and all the nodes in it. */
export function nodesOf(root) {
  const nodes = [root];
  for (const node of nodes) ts.forEachChild(node, (child) => void nodes.push(child));
  return nodes;
}
