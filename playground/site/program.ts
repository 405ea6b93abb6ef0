/** Joins a scene and what it uses of examples/support into one program that imports only carom and gl-matrix. */
import { posix } from 'node:path';
import { format } from 'prettier';
import ts from 'typescript';
import { readText } from './project.js';

/** A program in each language. */
export type Listings = Record<'ts' | 'js', string>;

/** Narrow enough for the source panel on a laptop. */
const STYLE = { singleQuote: true, printWidth: 80 };

const RUNNER = 'examples/support/standalone.ts';
const DIVIDER = '// The rest is the same in every scene: a canvas, a loop and input.';

/** A top-level statement, with its comments. */
interface Declaration {
  file: string;
  text: string;
  declares: string[];
  uses: Set<string>;
}

/** The statements of some modules in the order that they run, and the names that they take from packages. */
interface Modules {
  files: Set<string>;
  declarations: Declaration[];
  imports: Map<string, { from: string; isType: boolean }>;
}

/** The names that a node refers to or binds, less those of properties. */
function namesIn(node: ts.Node, names = new Set<string>()): Set<string> {
  const { parent } = node;
  const isProperty =
    (ts.isPropertyAccessExpression(parent) ||
      ts.isPropertyAssignment(parent) ||
      ts.isClassElement(parent) ||
      ts.isTypeElement(parent)) &&
    parent.name === node;
  if (ts.isIdentifier(node) && !isProperty) names.add(node.text);
  node.forEachChild((child) => void namesIn(child, names));
  return names;
}

function namesDeclaredBy(statement: ts.Statement): string[] {
  if (ts.isExportAssignment(statement)) return ['scene'];
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.flatMap(({ name }) => [...namesIn(name)]);
  const name = ts.getNameOfDeclaration(statement as ts.DeclarationStatement);
  return name ? [name.getText()] : [];
}

function readImport(file: string, statement: ts.ImportDeclaration, modules: Modules): void {
  const from = (statement.moduleSpecifier as ts.StringLiteral).text;
  const clause = statement.importClause;
  const bindings = clause?.namedBindings;
  if (
    !bindings ||
    clause.name ||
    !ts.isNamedImports(bindings) ||
    bindings.elements.some((name) => name.propertyName)
  ) {
    throw new Error(
      `${file}: only plain named imports can be joined into one program: ${statement.getText()}`,
    );
  }
  if (from.startsWith('.')) return readModule(posix.join(file, '..', from.replace(/\.js$/, '.ts')), modules);
  if (!/^(carom(\/|$)|gl-matrix$)/.test(from))
    throw new Error(`${file} imports ${from}, but a scene may need only carom and gl-matrix.`);
  for (const specifier of bindings.elements) {
    const isType =
      ts.isTypeOnlyImportDeclaration(specifier) && modules.imports.get(specifier.name.text)?.isType !== false;
    modules.imports.set(specifier.name.text, { from, isType });
  }
}

function readModule(file: string, modules: Modules): void {
  if (modules.files.has(file)) return;
  modules.files.add(file);
  const source = ts.createSourceFile(file, readText(file), ts.ScriptTarget.Latest, true);
  for (const statement of source.statements) {
    if (ts.isImportDeclaration(statement)) readImport(file, statement, modules);
  }
  source.statements.forEach((statement, i) => {
    if (ts.isImportDeclaration(statement)) return;
    // A statement owns the comments above it, and the one that ends its last line.
    const endOfLine = (node: ts.Node) => source.getLineEndOfPosition(node.end) + 1;
    const text = source.text
      .slice(i === 0 ? 0 : endOfLine(source.statements[i - 1]), endOfLine(statement))
      .replace(/^export default /m, 'const scene = ')
      .replace(/^export /m, '');
    modules.declarations.push({ file, text, declares: namesDeclaredBy(statement), uses: namesIn(statement) });
  });
}

/** The declarations that these need, directly or not, themselves included. */
function neededBy(roots: Declaration[], all: Declaration[]): Set<Declaration> {
  const needed = new Set(roots);
  for (const { uses } of needed) {
    for (const other of all) if (other.declares.some((name) => uses.has(name))) needed.add(other);
  }
  return needed;
}

function checkNamesDiffer(declarations: Declaration[]): void {
  const owners = new Map<string, string>();
  for (const { file, declares } of declarations) {
    for (const name of declares) {
      if (owners.has(name))
        throw new Error(`${owners.get(name)} and ${file} both declare ${name}. Rename one.`);
      owners.set(name, file);
    }
  }
}

function writeImports({ imports }: Modules, declarations: Declaration[]): string {
  const byPackage = new Map<string, string[]>();
  for (const [name, { from, isType }] of [...imports].sort(([a], [b]) => a.localeCompare(b, 'en'))) {
    if (!declarations.some(({ uses }) => uses.has(name))) continue;
    byPackage.set(from, [...(byPackage.get(from) ?? []), isType ? `type ${name}` : name]);
  }
  return Array.from(byPackage, ([from, names]) => `import { ${names.join(', ')} } from '${from}';\n`).join(
    '',
  );
}

function joinScene(file: string): string {
  const modules: Modules = { files: new Set(), declarations: [], imports: new Map() };
  readModule(file, modules);
  readModule(RUNNER, modules);
  const all = modules.declarations;
  const own = all.filter((declaration) => declaration.file === file);
  const needed = neededBy([...own, ...all.filter((declaration) => declaration.file === RUNNER)], all);
  const kept = all.filter((declaration) => needed.has(declaration));
  checkNamesDiffer(kept);

  // The reader should meet the scene early. Types and functions are hoisted, so only constants must precede it.
  const constants = all.filter(({ text }) => !/^(type|interface|function) /m.test(text));
  const functions = all.filter(({ text }) => /^function /m.test(text));
  const used = neededBy(own, [...constants, ...functions]);
  const before = constants.filter((declaration) => used.has(declaration) && declaration.file !== file);
  const helpers = functions.filter((declaration) => used.has(declaration) && declaration.file !== file);
  const rest = kept.filter((declaration) => !used.has(declaration));
  const write = (declarations: Declaration[]) =>
    declarations
      .map(({ file, text }, i) => (file === declarations[i - 1]?.file ? text : `\n${text}`))
      .join('');
  return [
    writeImports(modules, kept),
    write(before),
    write(own),
    write(helpers),
    DIVIDER,
    write(rest),
    'runScene(scene);',
  ].join('\n');
}

/** The compiler drops blank lines, so a comment stands in for each. */
function stripTypes(source: string): string {
  const marked = source.replace(/\n\n/g, '\n//blank\n').replace(DIVIDER, `${DIVIDER}\n;`);
  const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ESNext };
  return ts.transpileModule(marked, { compilerOptions }).outputText.replace(/^ *\/\/blank$/gm, '');
}

/** The scene of this name as a program that runs by itself, in a page or in Node. */
export async function writeProgram(name: string): Promise<Listings> {
  const source = joinScene(`examples/${name}.ts`).replace(
    /^ *\/\/ prettier-ignore\n| \/\/ prettier-ignore$/gm,
    '',
  );
  return {
    ts: await format(source, { ...STYLE, parser: 'typescript' }),
    js: await format(stripTypes(source), { ...STYLE, parser: 'babel' }),
  };
}
