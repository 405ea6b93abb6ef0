/** A handle whose properties follow from a table of options. */
interface OptionHolder<Option> {
  readOption(option: Option): unknown;
  writeOption(option: Option, value: unknown, name: string): void;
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
        this.writeOption(option, value, name);
      },
    });
  }
  return type;
}
