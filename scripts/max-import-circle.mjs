// An ESLint rule that limits the size of circles of imports. import-x/no-cycle passes over type imports and cannot
// allow small circles, and handles must name each other's types.
import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

/** By file: when it was last changed, and the files that it imported then. */
const known = new Map();

/** The TypeScript files that `file` imports or re-exports by a relative path, for their values or their types. */
function importsOf(file) {
  const { mtimeMs } = statSync(file);
  if (known.get(file)?.mtimeMs !== mtimeMs) {
    const imports = ts
      .preProcessFile(readFileSync(file, 'utf8'))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => `${path.resolve(path.dirname(file), fileName).replace(/\.js$/, '')}.ts`)
      .filter(existsSync);
    known.set(file, { mtimeMs, imports });
  }
  return known.get(file).imports;
}

/** The files that `file` reaches and that reach it in turn: its strongly connected component. */
function circleOf(file) {
  const importers = new Map([[file, []]]);
  for (const reached of importers.keys()) {
    for (const target of importsOf(reached))
      importers.set(target, [...(importers.get(target) ?? []), reached]);
  }
  const circle = new Set([file]);
  for (const member of circle) for (const importer of importers.get(member)) circle.add(importer);
  return [...circle];
}

/** Its one option is the greatest number of files in a circle. */
export const maxImportCircle = {
  meta: { type: 'problem', schema: [{ type: 'integer', minimum: 1 }] },
  create: (context) => ({
    Program(node) {
      const circle = existsSync(context.filename) ? circleOf(context.filename) : [];
      if (circle.length <= context.options[0]) return;
      const names = circle.map((file) => path.relative(context.cwd, file)).join(', ');
      context.report({
        node,
        message: `${circle.length} files import each other in a circle, and ${context.options[0]} may: ${names}`,
      });
    },
  }),
};
