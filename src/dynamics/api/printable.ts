/** A world or a handle. It prints as a few of its own fields, and not as all that it refers to. */
export abstract class Printable {
  /** Its main fields, for `JSON.stringify`. Other handles appear as ids, and `userData`, which may be anything, does not. */
  abstract toJSON(): Record<string, unknown>;

  /** @internal What `console.log` shows in Node. */
  [Symbol.for('nodejs.util.inspect.custom')](
    _depth: number,
    options: object,
    inspect: (value: unknown, options: object) => string,
  ): string {
    return `${this.constructor.name} ${inspect(this.toJSON(), options)}`;
  }
}

/** The named properties of a handle, with the id of each that is a handle, and `removed` if it is. */
export function pickFields<Handle extends { removed: boolean }>(
  handle: Handle,
  ...names: (keyof Handle & string)[]
): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const name of names) fields[name] = (handle[name] as { id?: number } | null)?.id ?? handle[name];
  if (handle.removed) fields.removed = true;
  return fields;
}
