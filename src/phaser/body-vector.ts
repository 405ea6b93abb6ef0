import type { Vec2 } from '../index.js';

/** A copy of a vector of a body or a world, as `[x, y]` and as `{ x, y }`. Assigning `x` or `y` changes its owner. */
export type BodyVector = Vec2 & { x: number; y: number };

class NamedVector<Name extends string> extends Array<number> {
  /** What `map` and its kind make. */
  static override get [Symbol.species](): ArrayConstructor {
    return Array;
  }

  readonly #owner: Record<Name, Vec2>;
  readonly #name: Name;

  constructor(owner: Record<Name, Vec2>, name: Name, [x, y]: Vec2) {
    super(x, y);
    this.#owner = owner;
    this.#name = name;
  }

  get x(): number {
    return this[0];
  }

  set x(value: number) {
    this.#owner[this.#name] = [value, this.#owner[this.#name][1]];
    this[0] = value;
  }

  get y(): number {
    return this[1];
  }

  set y(value: number) {
    this.#owner[this.#name] = [this.#owner[this.#name][0], value];
    this[1] = value;
  }
}

/** `value`, as the vector of `owner` that has this name. */
export function toBodyVector<Name extends string>(
  owner: Record<Name, Vec2>,
  name: Name,
  value: Vec2,
): BodyVector {
  return new NamedVector(owner, name, value) as unknown as BodyVector;
}
