// A level seen from above, played by a script that sees only what a game would.
import { CharacterController, Circle, createChain, Rectangle, World } from 'carom';
import { expect, it } from 'vitest';
import { openPairs, record } from '../event-log.js';

const [WALL, PLAYER, SHOT, TARGET] = [1, 2, 4, 8];

/** Two rooms, 10 by 10, joined by a door in a thin wall at x = 10. A plate at (8, 5) opens it. */
function build() {
  const world = new World({ gravity: [0, 0] });
  const wall = (points, loop) =>
    world.createBody({ type: 'static', shape: createChain(points, { loop }), friction: 0 });
  wall(
    [
      [0, 0],
      [20, 0],
      [20, 10],
      [0, 10],
    ],
    true,
  );
  wall(
    [
      [10, 0],
      [10, 4],
    ],
    false,
  );
  wall(
    [
      [10, 6],
      [10, 10],
    ],
    false,
  );
  const target = (name, position, health) =>
    world.createBody({
      shape: new Circle({ radius: 0.4 }),
      position,
      mass: 50,
      groundFriction: 8,
      category: TARGET,
      userData: { name, health },
    });
  const player = new CharacterController(world, {
    shape: new Circle({ radius: 0.4 }),
    position: [1, 1],
    filter: { mask: WALL | TARGET },
  });
  player.body.colliders[0].category = PLAYER;
  return {
    world,
    player,
    door: world.createBody({
      type: 'kinematic',
      shape: new Rectangle({ width: 0.1, height: 2 }),
      position: [10, 5],
    }),
    plate: world.createBody({
      type: 'static',
      shape: new Circle({ radius: 0.5 }),
      position: [8, 5],
      sensor: true,
      mask: PLAYER,
    }),
    guard: target('guard', [6, 8], 3),
    sniper: target('sniper', [16, 5], 1),
    barrel: target('barrel', [17, 2], 1),
    bystander: target('bystander', [18.2, 2], 9),
  };
}

it('plays a shooter level: shots, a door, a ricochet and an explosion', () => {
  const { world, player, door, plate, guard, sniper, barrel, bystander } = build();
  const story = [];
  const log = record(world);
  const wait = (seconds) => Array.from({ length: seconds * 10 }, () => world.advance(0.1));

  function walkTo(x, y) {
    for (let i = 0; i < 180; i++) {
      const [dx, dy] = [x - player.position[0], y - player.position[1]];
      const share = Math.min(1, (5 * world.timeStep) / Math.hypot(dx, dy));
      player.move([dx * share, dy * share]);
      world.step();
    }
  }

  function shoot([x, y], bounces = 0) {
    const { position } = player;
    const scale = 400 / Math.hypot(x - position[0], y - position[1]);
    const shot = world.createBody({
      shape: new Circle({ radius: 0.05 }),
      position,
      velocity: [(x - position[0]) * scale, (y - position[1]) * scale],
      mass: 0.01,
      restitution: 1,
      bullet: true,
      stopAtImpact: true,
      category: SHOT,
      mask: WALL | TARGET,
    });
    shot.on('contactBegin', ({ bodyB: victim, speed }) => {
      if (!victim.userData && bounces-- > 0) return;
      shot.remove();
      expect(speed).toBeGreaterThan(100);
      story.push(`hit ${victim.userData?.name ?? 'wall'}`);
      if (!victim.userData || --victim.userData.health > 0) return;
      victim.remove();
      if (victim === barrel) world.explode({ position: victim.position, radius: 3, impulse: 300 });
    });
    wait(0.2);
  }

  plate.on('sensorBegin', () => {
    story.push('door');
    door.velocity = [0, 4];
  });
  world.on('afterStep', () => door.y > 7 && (door.velocity = [0, 0]));

  wait(1);
  expect(guard.awake).toBe(false);
  while (!guard.removed && story.length < 5) shoot(guard.position);
  expect(world.hasLineOfSight(player.body, sniper)).toBe(false);
  shoot(sniper.position);

  walkTo(15, 1);
  expect(player.position[0]).toBeCloseTo(9.6);
  walkTo(8, 5);
  expect(world.hasLineOfSight(player.body, sniper)).toBe(true);
  walkTo(12, 5);
  shoot([14, 9.95], 1);
  shoot(barrel.position);
  wait(2);

  expect(story).toEqual([
    'hit guard',
    'hit guard',
    'hit guard',
    'hit wall',
    'door',
    'hit sniper',
    'hit barrel',
  ]);
  // 300 N·s, less 0.8 / 3 of it, throws 50 kg at 4.4 m/s, and friction of 8 m/s² stops that in 1.21 m.
  expect(bystander.x).toBeCloseTo(18.2 + 1.21, 1);
  expect(bystander.awake).toBe(false);
  expect(world.bodies.filter((body) => body.bullet)).toEqual([]);
  expect(openPairs(log)).toEqual([]);
});
