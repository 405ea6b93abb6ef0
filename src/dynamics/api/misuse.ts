// What a program is told when it uses the API in the manner of another engine.

/** Throws unless a handle's constructor has been given an id, which only `maker` does. */
export function checkMadeBy(id: unknown, owner: unknown, type: { name: string }, maker: string): void {
  if (typeof id !== 'number' || typeof owner !== 'object')
    throw new TypeError(`new ${type.name}() is not allowed. Call ${maker}(), which makes one in a world`);
}

/** The warnings that one world has given. */
export class Warnings {
  private given: Set<string> | undefined = undefined;

  /** Writes `message` to the console, unless that has been done for this `subject`. */
  once(subject: string, message: string): void {
    if (this.given?.has(subject)) return;
    (this.given ??= new Set()).add(subject);
    globalThis.console?.warn(`carom: ${message}`);
  }
}
