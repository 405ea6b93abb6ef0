// Errors that give the path to a bad value. The engine's own checks name the option, and each level adds its step.

/** What the engine calls the whole of an argument. */
const WHOLE = /^(\w+ )?options(?= must| has)/;

/** A message that begins with the name of an option, or with a path. */
const NAMED = /^\w+([.[:]| must | has )/;

/** Runs `task`, and puts `step` at the start of the path in any error. */
export function under<T>(step: string, task: () => T): T {
  try {
    return task();
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
    const { message, cause = error } = error;
    const text = WHOLE.test(message)
      ? message.replace(WHOLE, step)
      : step + (NAMED.test(message) ? '.' : ': ') + message;
    throw new (error instanceof RangeError ? RangeError : TypeError)(text, { cause });
  }
}

/** Maps the list that is called `name`, with each item's place in the path of its errors. */
export function mapUnder<Item, T>(name: string, list: readonly Item[], task: (item: Item) => T): T[] {
  return Array.from(list, (item, i) => under(`${name}[${i}]`, () => task(item)));
}
