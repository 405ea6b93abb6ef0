import { refuse } from '../../math/checks.js';

/** The bodies, or the joints, that have been made so far, by the `id` that each has in the file. */
export class Ids<Handle> {
  private readonly handles = new Map<unknown, Handle>();

  constructor(private readonly noun: 'body' | 'joint') {}

  /** Enters a handle under `id`, if it has one. */
  add(id: unknown, handle: Handle): void {
    if (id === undefined) return;
    if (typeof id !== 'string' && typeof id !== 'number') refuse(id, 'id', 'a string or a number');
    if (this.handles.has(id)) refuse(id, 'id', `unlike that of any other ${this.noun}`, RangeError);
    this.handles.set(id, handle);
  }

  /** The handle that the key `name` refers to. */
  find(id: unknown, name: string): Handle {
    return this.handles.get(id) ?? refuse(id, name, `the id of an earlier ${this.noun}`, RangeError);
  }
}
