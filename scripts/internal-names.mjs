// A minifier cannot shorten the names of properties, since it does not know who else uses them. The types know.
import { createRequire } from 'node:module';
import { transform } from 'esbuild';

const ts = createRequire(import.meta.url)('typescript');

/** The language calls these by name. */
const PROTOCOLS = ['constructor', 'toJSON', 'toString', 'valueOf', 'then', 'next', 'return', 'done', 'value'];

/** The entries whose types describe other programs' data and objects. They keep their names, and use only public ones of the rest. */
const ADAPTERS = /\/src\/(tiled|physics-editor|terrain|phaser)/;

const LETTERS = 'etnsriaolcdhufpmgbvwyxkjqzETNSRIAOLCDHUFPMGBVWYXKJQZ';

function walk(node, visit) {
  visit(node);
  ts.forEachChild(node, (child) => walk(child, visit));
}

const isMember = (node) =>
  ts.isClassElement(node) || ts.isTypeElement(node) || ts.isParameterPropertyDeclaration(node, node.parent);

const isPrivate = ({ modifiers }) => modifiers?.some(({ kind }) => kind === ts.SyntaxKind.PrivateKeyword);

const isOwn = (node) =>
  !node.getSourceFile().isDeclarationFile && !ADAPTERS.test(node.getSourceFile().fileName);

/** Whether a property is a member of a class or a type in src, and of nothing else. */
const isOwnMember = (symbol) =>
  symbol?.declarations?.length > 0 && symbol.declarations.every((node) => isOwn(node) && isMember(node));

/** Whether a node is a string that may name a member. One that is passed as a plain `string` could not index a type. */
const mayBeKey = (node, checker) =>
  ts.isStringLiteralLike(node) &&
  !ts.isLiteralTypeNode(node.parent) &&
  !(ts.isCallExpression(node.parent) && checker.getContextualType(node) === checker.getStringType());

/** The properties of this name in a type, or in any type of a union. */
function propertiesOf(type, name) {
  const types = type?.isUnion() ? type.types : [type];
  return types.flatMap((part) => part?.getProperty(name ?? '') ?? []);
}

/** The name of the property that a node declares or uses, and the symbols that say what property that is. */
function propertyAt(node, checker) {
  if (ts.isPropertyAccessExpression(node)) return [node.name, [checker.getSymbolAtLocation(node.name)]];
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken) {
    const name = node.propertyName ?? node.name;
    return [name, propertiesOf(checker.getApparentType(checker.getTypeAtLocation(node.parent)), name.text)];
  }
  if (node.name && ts.isObjectLiteralExpression(node.parent))
    return [node.name, propertiesOf(checker.getContextualType(node.parent), node.name.text)];
  return node.name && isMember(node) ? [node.name] : [];
}

/** The names of the classes that a program can hold an instance of, with those that they extend or that extend them. */
function findHeldClasses(classes, publicWords) {
  const held = new Set(classes.map(({ name }) => name?.text).filter((name) => publicWords.has(name)));
  const baseOf = ({ heritageClauses }) =>
    heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0].expression.text;
  for (let size = 0; size < held.size;) {
    size = held.size;
    for (const node of classes.filter(baseOf)) {
      const family = [node.name?.text, baseOf(node)];
      if (family.some((name) => held.has(name))) family.forEach((name) => held.add(name));
    }
  }
  return held;
}

/** `prefix` and one letter, then `prefix` and two. Those of the commonest letters come first, since they gzip best. */
function* shortNames(prefix, taken) {
  const pairs = [...LETTERS].flatMap((first) => Array.from(LETTERS, (second) => first + second));
  const rank = (pair) => LETTERS.indexOf(pair[0]) + LETTERS.indexOf(pair[1]);
  const all = [...LETTERS, ...pairs.sort((a, b) => rank(a) - rank(b))].map((name) => prefix + name);
  yield* all.filter((name) => !taken.has(name));
}

/**
 * Chooses a short name for each property that only carom's own code can name. A name is replaced everywhere or
 * nowhere. It stays if it is in `declarations`, the texts of the published types; if it is ever written as a string that may be a key;
 * or if it is ever used other than as a member of a class or a type of src: in a built-in object, say, or in a record
 * whose keys are data. A short name on an object that programs hold begins with `$`, to keep clear of their own.
 *
 * @returns an object that maps each long name to its short one
 */
function chooseShortNames(program, declarations) {
  const checker = program.getTypeChecker();
  const publicWords = new Set();
  for (const text of declarations) {
    walk(ts.createSourceFile('types.d.ts', text, ts.ScriptTarget.Latest, true), (node) => {
      if (ts.isClassLike(node) || (node.name && isMember(node) && !isPrivate(node)))
        publicWords.add(node.name.text);
    });
  }

  const kept = new Set([...PROTOCOLS, ...publicWords]);
  const uses = new Map();
  const classes = [];
  for (const file of program.getSourceFiles().filter(isOwn)) {
    walk(file, (node) => {
      if (mayBeKey(node, checker)) kept.add(node.text);
      if (ts.isClassLike(node)) classes.push(node);
      const [name, symbols] = node === file ? [] : propertyAt(node, checker);
      if (!name || !ts.isIdentifier(name)) return;
      uses.set(name.text, (uses.get(name.text) ?? 0) + 1);
      const isInternal = !symbols || (symbols.length > 0 && symbols.every(isOwnMember));
      if (!isInternal) kept.add(name.text);
    });
  }

  const held = findHeldClasses(classes, publicWords);
  const onHeld = new Set();
  for (const node of classes.filter(({ name }) => held.has(name?.text)))
    walk(node, (part) => part.name && isMember(part) && onHeld.add(part.name.text));

  const taken = new Set([...uses.keys()].filter((name) => kept.has(name)));
  const [bare, prefixed] = [shortNames('', taken), shortNames('$', taken)];
  const names = [...uses.keys()].filter((name) => !kept.has(name));
  names.sort((a, b) => uses.get(b) - uses.get(a));
  return Object.fromEntries(names.map((name) => [name, (onHeld.has(name) ? prefixed : bare).next().value]));
}

/**
 * Two Rollup plugins. `readTypes` must see every bundle of declarations before `shorten` sees any code. That works
 * on each module, since a CommonJS bundle writes its exports as properties. Classes and functions keep their names.
 */
export function internalNames(program) {
  const declarations = [];
  const shortened = new Map();
  let options;
  return {
    readTypes: {
      name: 'read-types',
      renderChunk(text, { facadeModuleId }) {
        if (!ADAPTERS.test(facadeModuleId)) declarations.push(text);
      },
    },
    shorten: {
      name: 'shorten-internal-names',
      async transform(code, id) {
        const file = program.getSourceFile(id.replace(/\.js$/, '.ts'));
        if (!file || !isOwn(file)) return null;
        if (!options) {
          const mangleCache = chooseShortNames(program, declarations);
          options = { mangleCache, mangleProps: new RegExp(`^(${Object.keys(mangleCache).join('|')})$`) };
        }
        if (!shortened.has(id)) shortened.set(id, (await transform(code, options)).code);
        return shortened.get(id);
      },
    },
  };
}
