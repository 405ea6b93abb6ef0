// What the minifier must know before it shortens names.
import { nodesOf, parse, ts } from './typescript.mjs';

const isMember = (node) =>
  ts.isClassElement(node) || ts.isTypeElement(node) || ts.isParameterPropertyDeclaration(node, node.parent);

const isPrivate = (node) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private;

const isString = (node) => ts.isStringLiteralLike(node) && !ts.isLiteralTypeNode(node.parent);

const nameOf = (node) => (node.propertyName ?? node.name)?.text;

/** The type that has the property which a node reads or sets, if it does either. */
function ownerOf(node, checker) {
  if (ts.isPropertyAccessExpression(node)) return checker.getTypeAtLocation(node.expression);
  if (ts.isObjectBindingPattern(node.parent)) return checker.getTypeAtLocation(node.parent);
  if (!ts.isObjectLiteralExpression(node.parent)) return undefined;
  return checker.getContextualType(node.parent) ?? checker.getUnknownType();
}

/** Whether a node names a property that no type of src declares: one of a built-in object, or a key that is data. */
function isForeign(node, checker) {
  const owner = nameOf(node) && ownerOf(node, checker);
  if (!owner) return false;
  return (owner.isUnion() ? owner.types : [owner])
    .flatMap((type) => checker.getApparentType(type).getProperty(nameOf(node))?.declarations ?? [])
    .every((declaration) => declaration.getSourceFile().isDeclarationFile);
}

/**
 * Sorts the names of a bundle.
 *
 * @param declarations the texts of its published types
 * @param files the syntax trees of its sources
 * @returns `classes`, the exported ones, whose names are in messages; `reserved`, the properties that must stay: the
 * published ones, those of built-in objects, the keys of records, those that are short already, and every string; and `ofHandles`, the members of the
 * published classes, to whose instances a program may add its own
 */
export function findReservedNames(declarations, files, checker) {
  const published = declarations.flatMap((text) => nodesOf(parse(text)));
  const nodes = files.flatMap(nodesOf);
  const classNames = published.filter(ts.isClassDeclaration).map(nameOf);
  const handles = nodes.filter((node) => ts.isClassDeclaration(node) && classNames.includes(nameOf(node)));
  const exported = published.filter(ts.isExportSpecifier).map(({ name }) => name.text);
  return {
    classes: exported.filter((name) => classNames.includes(name)),
    reserved: [
      ...exported,
      ...published.filter((node) => isMember(node) && !isPrivate(node)).flatMap((node) => nameOf(node) ?? []),
      ...nodes.filter((node) => isForeign(node, checker)).map(nameOf),
      ...nodes.flatMap((node) => (nameOf(node)?.length < 3 && isMember(node) ? nameOf(node) : [])),
      ...nodes.filter(isString).map(({ text }) => text),
    ],
    ofHandles: handles
      .flatMap(nodesOf)
      .filter(isMember)
      .flatMap((node) => nameOf(node) ?? []),
  };
}
