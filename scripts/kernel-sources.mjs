// The files of src as the kernel's compiler, AssemblyScript, sees them.
import { readFileSync } from 'node:fs';
import { dirname, join, posix, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { nodesOf, parse, ts } from './typescript.mjs';

export const source = fileURLToPath(new URL('../src', import.meta.url));

/** The files outside the `assembly` folders that are compiled whole. src/math/portable.ts has the rules for them. */
const SHARED = [
  'broadphase/sweep-and-prune',
  'dynamics/islands/union-find',
  'dynamics/state/bounce-rules',
  'dynamics/state/one-way-rule',
  'math/rotation',
  'shapes/contains',
  'narrowphase/clip',
  'narrowphase/collide',
  'narrowphase/faces',
  'narrowphase/measure-pair',
  'narrowphase/time-of-impact',
].map((name) => join(source, `${name}.ts`));

/** What those import, and the file of the kernel that takes its place. */
const STAND_INS = {
  portable: 'dynamics/kernel/assembly/portable',
  pose: 'dynamics/kernel/assembly/portable',
  convex: 'dynamics/kernel/assembly/convex',
  manifold: 'dynamics/kernel/assembly/manifold',
  'sweep-pair': 'dynamics/kernel/assembly/sweep-pair',
  'sweep-space': 'dynamics/contacts/assembly/broadphase/sweep-space',
};

const isNumber = (node) => ts.isNumericLiteral(ts.isPrefixUnaryExpression(node) ? node.operand : node);

/** Whether a statement exports an enum or a number. */
function isConstant(statement) {
  if (!statement.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword)) return false;
  if (!ts.isVariableStatement(statement)) return ts.isEnumDeclaration(statement);
  return statement.declarationList.declarations.every(({ initializer }) => isNumber(initializer));
}

/** Whether a node uses a name, and neither declares it nor looks it up in another. */
const isUse = (node) => ts.isIdentifier(node) && node.parent.name !== node;

/** The `used` names of an import in `file`, as AssemblyScript imports them: with no `type` and no extension. */
function translateImport(statement, file, used) {
  const { dir, name } = posix.parse(statement.moduleSpecifier.text);
  const path = Object.hasOwn(STAND_INS, name)
    ? `${relative(dirname(file), source).replaceAll(sep, '/')}/${STAND_INS[name]}`
    : `${dir}/${name}`;
  return nodesOf(statement)
    .filter((node) => ts.isImportSpecifier(node) && used.has(node.name.text))
    .map(
      ({ name, propertyName = name }) => `import { ${propertyName.text} as ${name.text} } from '${path}';`,
    );
}

function read(file) {
  const text = readFileSync(file, 'utf8');
  if (relative(source, file).split(sep).includes('assembly')) return text;
  const { statements } = parse(text);
  const kept = statements.filter((node) =>
    SHARED.includes(file) ? !ts.isImportDeclaration(node) : isConstant(node),
  );
  const used = new Set(
    kept
      .flatMap(nodesOf)
      .filter(isUse)
      .map(({ text }) => text),
  );
  const imports = statements
    .filter(ts.isImportDeclaration)
    .flatMap((node) => translateImport(node, file, used));
  return [...imports, ...kept.map((node) => node.getText())].join('\n');
}

/**
 * The texts of `entries` and of all that they import, by path. Of a file that is neither in an `assembly` folder nor
 * shared, only the enums and numbers are left.
 */
export function readKernelSources(entries) {
  const texts = new Map(entries.map((file) => [file, read(file)]));
  for (const [file, text] of texts) {
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      const imported = join(dirname(file), `${fileName}.ts`);
      if (!texts.has(imported)) texts.set(imported, read(imported));
    }
  }
  return texts;
}
