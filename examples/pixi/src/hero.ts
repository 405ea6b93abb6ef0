import { Capsule, CharacterController, type World } from 'carom';
import type { TiledObject } from 'carom/tiled';

/** In pixels a second. */
const RUN_SPEED = 200;
const JUMP_SPEED = 560;

/** Makes a character that the arrow keys move. It starts at `spawn`, and again when it falls past y = `abyss`. */
export function createHero(world: World, spawn: TiledObject, abyss: number): CharacterController {
  // A point has no size.
  const height = spawn.height || 32;
  const radius = Math.min(spawn.width || height, height) / 3;
  const hero = new CharacterController(world, {
    shape: new Capsule({ length: height - 2 * radius, radius }),
    position: spawn.center,
    maxSlope: Math.PI / 3,
  });
  hero.body.userData = spawn;

  const held = new Set<string>();
  addEventListener('keydown', (event) => {
    if (event.key.startsWith('Arrow')) event.preventDefault();
    held.add(event.key);
  });
  addEventListener('keyup', ({ key }) => held.delete(key));
  addEventListener('blur', () => held.clear());

  // A character has no gravity of its own. With y down, a positive speed is a fall.
  let fallSpeed = 0;
  world.on('beforeStep', () => {
    if (hero.position[1] > abyss) {
      hero.position = spawn.center;
      fallSpeed = 0;
    }
    const seconds = world.timeStep;
    const run = RUN_SPEED * (Number(held.has('ArrowRight')) - Number(held.has('ArrowLeft')));
    fallSpeed += world.gravity[1] * seconds;
    const { grounded, hits } = hero.move([run * seconds, fallSpeed * seconds], {
      dropThrough: held.has('ArrowDown'),
    });
    if (grounded) fallSpeed = held.has('ArrowUp') ? -JUMP_SPEED : 0;
    else if (hits.some(({ normal }) => normal[1] > 0.5)) fallSpeed = Math.max(fallSpeed, 0);
  });
  return hero;
}
