// The vocabulary of the audits of bad input.

/** A good value, and the bad ones that could be given in its place. */
export class Kind {
  constructor(good, bad) {
    Object.assign(this, { good, bad });
  }
}

export const JUNK = ['1', {}, [], () => 1, 1n, Symbol('junk')];
export const limitless = new Kind(1, [...JUNK, null, true, NaN, -1, -Infinity]);
export const number = new Kind(1, [...JUNK, null, true, NaN, Infinity, -Infinity, 1e300]);
export const amount = new Kind(1, [...number.bad, -1]);
export const positive = new Kind(1, [...amount.bad, 0]);
export const count = new Kind(1, [...positive.bad, 1.5]);
export const bits = new Kind(1, [...number.bad, 0.5, 2 ** 32]);
export const flag = new Kind(true, [...JUNK, null, 1, 0]);
export const vector = new Kind(
  [1, 0],
  [...JUNK, null, 1, [1], [NaN, 0], [0, Infinity], [1e300, 0], ['1', 0], { x: 1 }],
);
export const direction = new Kind([1, 0], [...vector.bad, [0, 0]]);
export const callback = new Kind(() => true, ['1', {}, 1]);

/** An object that is bad in one of its values, has an unknown key, or is no object. */
export function options(kinds) {
  const good = Object.fromEntries(Object.entries(kinds).map(([key, kind]) => [key, kind.good]));
  const spoilt = Object.entries(kinds).flatMap(([key, kind]) =>
    kind.bad.map((value) => ({ ...good, [key]: value })),
  );
  return new Kind(good, [...spoilt, { ...good, unheardOf: 1 }, null, 1, '1', []]);
}

export const methods = (name, target, table) =>
  Object.entries(table).map(([key, kinds]) => [`${name}.${key}`, (...args) => target[key](...args), kinds]);
export const setters = (name, target, table) =>
  Object.entries(table).map(([key, kind]) => [`${name}.${key}`, (value) => (target[key] = value), [kind]]);

/** One of ours, and not the JavaScript engine's complaint about an unchecked value. */
export function isClear(error) {
  const isOurs = !/Cannot (read|convert|mix|use|destructure)|is not (a function|iterable)/.test(
    error.message,
  );
  return isOurs && (error instanceof TypeError || error instanceof RangeError);
}

/** The names of an object's setters. */
export function settersOf(target) {
  if (target === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(target)).filter(([, { set }]) => set);
  return [...own.map(([key]) => key), ...settersOf(Object.getPrototypeOf(target))];
}
