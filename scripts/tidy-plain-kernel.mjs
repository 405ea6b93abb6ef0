// Binaryen's JavaScript spells out every step of the WebAssembly. This says the same in fewer words.
import { parseAst } from 'rollup/parseAst';

/** The operators that turn their operands into 32-bit integers. All but the last give a signed one. */
const BITWISE = ['|', '&', '^', '<<', '>>', '>>>'];
const ORDERINGS = ['<', '<=', '>', '>=', '==', '!='];
const COMPOUND = ['+', '-', '*', '/', '|', '&', '^'];

/** The kernel's memory is replaced, and never grows. It has no use for three of the views. */
const GROWTH =
  /^ memory\.grow = .*\n|^ var HEAP(U?16|U32) = .*\n|^ function __wasm_memory_(size|grow)\([^]*?^ \}\n/gm;

/**
 * The names that nearly every function uses. If the minifier keeps these clear of its lower-case ones, each function's variables
 * have the same names, which gzips better.
 */
export const SHORT_NAMES = {
  HEAP8: 'B',
  HEAPU8: 'U',
  HEAP32: 'I',
  HEAPF32: 'F',
  HEAPF64: 'D',
  Math_abs: 'A',
  Math_fround: 'R',
  Math_imul: 'M',
  Math_sqrt: 'S',
};

const isBinary = (node, operators) => node.type === 'BinaryExpression' && operators.includes(node.operator);
const isCoercion = (node) => isBinary(node, ['|']) && node.right.value === 0;
const isSum = (node) => isBinary(node, ['+', '-']);
const isRounding = (node) => node.callee?.name === 'Math_fround';
const isFloatCell = (node) => node.object?.name === 'HEAPF32';

/** Whether its value is a signed 32-bit integer already. */
const isSigned = (node) =>
  isBinary(node, BITWISE.slice(0, -1)) ||
  ['HEAP32', 'HEAPU8', 'Math_imul'].includes((node.object ?? node.callee)?.name);

/** An address or a count, and a small constant. This build addresses 2 GiB at most, so that never wraps. */
const isStride = (node) => isSum(node) && node.left.type === 'Identifier' && node.right.value < 65536;

/** Binaryen sets these just before the one store or choice that reads them. */
const isTemporary = (node) => /^wasm2js_[if]\d\d\$/.test(node.name);

const childrenOf = (node) =>
  Object.values(node)
    .flat()
    .filter((child) => typeof child?.type === 'string')
    .sort((a, b) => a.start - b.start);

const contains = (node, test) => test(node) || childrenOf(node).some((child) => contains(child, test));
const hasEffect = (node) =>
  node.type === 'AssignmentExpression' ||
  (node.type === 'CallExpression' && node.callee.name !== 'Math_imul');
const jumpsTo = (label) => (node) => /^(Break|Continue)/.test(node.type) && node.label?.name === label.name;

/** The same program, shorter. */
export function tidyPlainKernel(original) {
  const code = original.replace(GROWTH, '');
  let temporaries = new Map();
  const textOf = (node) => code.slice(node.start, node.end);

  /** `label: while (1) { if (test) { ...; continue label } break label }` is a plain loop. */
  function printLoop({ label, body: loop }) {
    const [branch, exit, ...rest] = loop.type === 'WhileStatement' ? loop.body.body : [];
    if (!exit || rest.length > 0 || exit.type !== 'BreakStatement' || !jumpsTo(label)(exit)) return undefined;
    const steps = branch.alternate === null ? [...(branch.consequent.body ?? [])] : [];
    const last = steps.pop();
    if (last?.type !== 'ContinueStatement' || !jumpsTo(label)(last)) return undefined;
    const head = steps.some((step) => contains(step, jumpsTo(label))) ? `${label.name}: ` : '';
    return `${head}while (${print(branch.test)}) {\n${steps.map((step) => print(step)).join(';\n')}\n}`;
  }

  function printAssignment({ left, right }) {
    const value = isFloatCell(left) && isRounding(right) ? right.arguments[0] : right;
    const isUpdate = isBinary(value, COMPOUND) && !isCoercion(value) && textOf(value.left) === textOf(left);
    if (!isUpdate || contains(left, hasEffect)) return `${print(left)} = (${print(value)})`;
    return `${print(left)} ${value.operator}= (${print(value.right, useOfOperands(value))})`;
  }

  /**
   * What is done with an operand: 'bits' if it becomes a 32-bit integer, 'term' if it is a term of a sum that
   * does, and 'order' if it is compared.
   */
  function useOfOperands(node, use) {
    if (isBinary(node, BITWISE)) return 'bits';
    if (isBinary(node, ORDERINGS)) return 'order';
    return isSum(node) && (use === 'bits' || use === 'term') ? 'term' : undefined;
  }

  /** `(a = address, b = value), HEAP[a] = b` works out its parts in the same order as `HEAP[address] = value`. */
  function printStore({ expressions }, use) {
    const steps = expressions.flatMap((step) => step.expressions ?? step);
    const store = steps.pop();
    if (store.type !== 'AssignmentExpression' || steps.length !== 2) return undefined;
    if (!steps.every(({ left }) => left && isTemporary(left))) return undefined;
    for (const { left, right } of steps) temporaries.set(left.name, right);
    const text = print(store, use);
    temporaries.clear();
    return text;
  }

  function printShorter(node, use) {
    if (node.type === 'SequenceExpression' && temporaries.size === 0) return printStore(node, use);
    if (temporaries.has(node.name)) {
      const value = temporaries.get(node.name);
      temporaries.delete(node.name);
      const rest = temporaries;
      temporaries = new Map();
      const text = `(${print(value, use)})`;
      temporaries = rest;
      return text;
    }
    if (node.type === 'LabeledStatement') return printLoop(node);
    if (node.type === 'AssignmentExpression') return printAssignment(node);
    if (node.type === 'UnaryExpression' && node.operator === '+' && isFloatCell(node.argument))
      return print(node.argument);
    if (isRounding(node) && node.arguments[0].type === 'Literal')
      return String(Math.fround(node.arguments[0].value));
    if (!isCoercion(node)) return undefined;
    const { left } = node;
    // A sum of a few integers is exact in a double, so it may wrap once, at its end. A variable or a call gives a signed
    // integer or a boolean, which compares as one.
    const isNeedless =
      use === 'bits' ||
      isSigned(left) ||
      isStride(left) ||
      (use === 'term' && isSum(left)) ||
      (use === 'order' && ['Identifier', 'CallExpression'].includes(left.type));
    return isNeedless ? `(${print(left, use)})` : undefined;
  }

  function print(node, use) {
    const shorter = printShorter(node, use);
    if (shorter !== undefined) return shorter;
    let text = '';
    let at = node.start;
    for (const child of childrenOf(node)) {
      text += code.slice(at, child.start) + print(child, useOfOperands(node, use));
      at = child.end;
    }
    return text + code.slice(at, node.end);
  }
  return print(parseAst(code)).replace(/\b(HEAP|Math_)\w+/g, (name) => SHORT_NAMES[name] ?? name);
}
