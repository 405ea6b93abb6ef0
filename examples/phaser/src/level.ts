import type { Body, World } from 'carom';
import { loadTiledMap, type TiledMap, type TiledObject } from 'carom/tiled';

/** A map, with its images by path and the object at which the hero starts. */
export interface Level {
  map: TiledMap;
  images: Map<string, HTMLCanvasElement>;
  spawn: TiledObject;
}

/** Loads a level, or throws an error that says what is wrong with it. */
export async function loadLevel(path: string): Promise<Level> {
  // The project gives each class its properties. A tile that has a class is an object, however it was placed.
  const map = await loadTiledMap(path, { project: 'game.tiled-project', tilesAsObjects: true });
  const heroes = map.objects.filter(
    (each) => each.className === 'hero' && each.visible && each.layer.visible,
  );
  if (heroes.length === 0) throw new Error(`${path} has no hero. In Tiled, place one in a visible layer.`);
  if (heroes.length > 1) throw new Error(`${path} has ${heroes.length} heroes. In Tiled, keep one.`);
  return { map, images: await map.loadImages(), spawn: heroes[0] };
}

/** Makes the bodies of all but the hero and the layers with parallax. Throws if the hero would start inside one. */
export function addBodies(world: World, map: TiledMap, spawn: TiledObject): Body[] {
  const bodies = map.addTo(world, {
    layers: ({ parallax }) => parallax.every((factor) => factor === 1),
    filter: ({ className }) => className !== 'hero',
  });
  // A hero that is a point may lie on the ground.
  const around = world.queryPoint([spawn.center[0], spawn.center[1] - 1]);
  if (around.some(({ body, oneWay }) => body.type === 'static' && !oneWay))
    throw new Error('The hero starts inside something solid. In Tiled, move it into the open.');
  return bodies;
}
