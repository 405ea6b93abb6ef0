import type { Body, Collider, Joint, World } from '../../index.js';
import type { Fields } from '../format.js';
import { copyUserData } from '../user-data.js';

const REMEDY = ". Replace it, or leave it out, with toScene's option userData";

/** What has `userData`. */
export type Owner = Body | Collider | Joint;

/** What the parts of one call of `toScene` share. */
export class Writer {
  /** The place of each body and joint in its list, from 1. That is also its id in the world that is loaded. */
  private readonly places = new Map<Body | Joint, number>();
  private readonly referred = new Set<Body | Joint>();

  constructor(
    readonly world: World,
    private readonly replacer: (userData: unknown, owner: Owner) => unknown,
  ) {
    for (const list of [world.bodies, world.joints])
      list.forEach((handle, i) => this.places.set(handle, i + 1));
  }

  /** The id by which another entry refers to a body or a joint. */
  refer(handle: Body | Joint): number | undefined {
    this.referred.add(handle);
    return this.places.get(handle);
  }

  /** The entry of a body or a joint, with its id if anything has referred to it. */
  identify(handle: Body | Joint, entry: Fields): Fields {
    return this.referred.has(handle) ? { id: this.places.get(handle), ...entry } : entry;
  }

  /** The key `userData`, if there is any to keep. */
  writeUserData(owner: Owner): Fields {
    const userData = owner.userData === undefined ? undefined : this.replacer(owner.userData, owner);
    return userData === undefined ? {} : { userData: copyUserData(userData, REMEDY) };
  }
}
