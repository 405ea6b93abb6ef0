import type { Warnings } from './misuse.js';

interface InWorld {
  readonly worldCore: { readonly warnings: Warnings };
}

/** A handle whose properties follow from a table of options. */
type OptionHolder<Option> = (InWorld | { readonly body: InWorld }) & {
  readOption(option: Option): unknown;
  writeOption(option: Option, value: unknown, name: string): void;
};

/** Whether an assignment is a program's own label, such as `tag = 'enemy'` or `fluid = true`, and no value of the option. */
function isLabel(name: string, value: unknown): boolean {
  if (name === 'tag') return typeof value !== 'number';
  return name === 'fluid' && value !== undefined && typeof value !== 'object';
}

/**
 * Gives a class a getter and a setter for each option, and returns it. Construct through the result: a bundler
 * can then drop the call with the class, which it could not do with a statement.
 */
export function withAccessors<Option, Class extends { prototype: OptionHolder<Option> }>(
  type: Class,
  options: Iterable<[name: string, Option]>,
): Class {
  for (const [name, option] of options) {
    Object.defineProperty(type.prototype, name, {
      configurable: true,
      get(this: OptionHolder<Option>) {
        return this.readOption(option);
      },
      set(this: OptionHolder<Option>, value: unknown) {
        // A program that has set the option knows of it.
        if (!isLabel(name, value) || this.readOption(option)) return this.writeOption(option, value, name);
        const { worldCore: core } = 'body' in this ? this.body : this;
        core.warnings.once(
          name,
          `a ${name} of type ${typeof value} stays on its handle, and is not in snapshots`,
        );
        keepOnHandle(this, name, value);
      },
    });
  }
  return type;
}

/** Has an option read back as `value` until it is next assigned, as a plain property would. The world does not see it. */
export function keepOnHandle(handle: object, name: string, value: unknown): void {
  const set = (next: unknown): unknown =>
    Reflect.deleteProperty(handle, name) && Reflect.set(handle, name, next);
  Object.defineProperty(handle, name, { configurable: true, enumerable: true, get: () => value, set });
}

/** Whether the tag that the world holds for a handle is `tag`, whatever `keepOnHandle` has put over it. */
export function hasTag<Handle extends object>(handle: Handle | undefined, tag: number): handle is Handle {
  return handle !== undefined && Reflect.get(Object.getPrototypeOf(handle) as object, 'tag', handle) === tag;
}
