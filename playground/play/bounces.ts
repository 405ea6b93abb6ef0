import { type Collider, debugDraw, type Vec2, type World } from 'carom';
import { vec2 } from 'gl-matrix';

/** Where two colliders bounced apart, and the normal there. */
export interface Bounce {
  point: Vec2;
  /** Of unit length. */
  normal: vec2;
}

/**
 * Returns a function that lists the bounces of the world's last step. `debugDraw` shows them, but a snapshot
 * does not hold them, so whatever rewinds must keep them itself.
 */
export function watchBounces(world: World): () => Bounce[] {
  // A bounce ends its touch, so only these need be looked at.
  const parted = new Set<Collider>();
  world.on('beforeStep', () => parted.clear());
  world.on('contactEnd', ({ colliderA, colliderB }) => parted.add(colliderA).add(colliderB));

  return () => {
    if (world.stats.impacts === 0) return [];
    const marks: Bounce[] = [];
    const line = (point: Vec2, tip: Vec2) => marks.push({ point, normal: vec2.subtract([0, 0], tip, point) });
    const ignore = () => {};
    debugDraw(
      world,
      { line, polygon: ignore, circle: ignore, point: ignore },
      {
        filter: (item) => parted.has(item as Collider),
        contacts: true,
        normalLength: 1,
        shapes: false,
        joints: false,
        raycasters: false,
      },
    );
    // The same layer has the contacts that last, and a snapshot does hold those.
    const contacts = [...parted].flatMap(({ body, removed }) => (removed ? [] : body.getContacts()));
    const lasting = new Set(contacts.flatMap(({ points }) => points.map(String)));
    return marks.filter(({ point }) => !lasting.has(String(point)));
  };
}
