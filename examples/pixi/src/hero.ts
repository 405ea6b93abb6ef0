import { Capsule, CharacterController, type Vec2Like, type World } from 'carom';

/** In pixels a second. */
const RUN_SPEED = 200;
const JUMP_SPEED = 560;

/** Makes a character that the arrow keys move. */
export function createHero(world: World, position: Vec2Like): CharacterController {
  const hero = new CharacterController(world, {
    shape: new Capsule({ length: 10, radius: 11 }),
    position,
    maxSlope: Math.PI / 3,
  });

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
