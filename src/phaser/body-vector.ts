import type { Body, Vec2 } from '../index.js';

/** A copy of a body's vector, as `[x, y]` and as `{ x, y }`. Assigning `x` or `y` changes the body. */
export type BodyVector = Vec2 & { x: number; y: number };

type VectorName = 'position' | 'velocity';

class NamedVector extends Array<number> {
  /** What `map` and its kind make. */
  static override get [Symbol.species](): ArrayConstructor {
    return Array;
  }

  readonly #body: Body;
  readonly #name: VectorName;

  constructor(body: Body, name: VectorName, [x, y]: Vec2) {
    super(x, y);
    this.#body = body;
    this.#name = name;
  }

  get x(): number {
    return this[0];
  }

  set x(value: number) {
    this.#body[this.#name] = [value, this.#body[this.#name][1]];
    this[0] = value;
  }

  get y(): number {
    return this[1];
  }

  set y(value: number) {
    this.#body[this.#name] = [this.#body[this.#name][0], value];
    this[1] = value;
  }
}

/** `value`, as the vector of `body` that has this name. */
export function toBodyVector(body: Body, name: VectorName, value: Vec2): BodyVector {
  return new NamedVector(body, name, value) as unknown as BodyVector;
}
