// Games hang their own data on whatever object is at hand.
import { castRay, CharacterController, Circle, debugDraw, Rectangle, ShapeIndex, World } from 'carom';
import { expect, test } from 'vitest';

const WORDS =
  `state geometry mesh sprite name kind owner health place stretch bind adopt listed watcher driven at ids
  added record test keeper rollback slot core pose sim read write edit convex flags push own decode`.split(
    /\s+/,
  );

const PEN = { polygon() {}, circle() {}, line() {}, point() {} };

/** Plays a short game, in which `label` is given each object as it is made. Returns what came of it. */
function play(label) {
  const world = label(new World({ gravity: [0, -10] }));
  const slab = label(new Rectangle({ width: 20, height: 1 }));
  const floor = label(world.createBody({ type: 'static', shape: slab }));
  const ball = label(world.createBody({ shape: label(new Circle({ radius: 0.5 })), position: [0, 2] }));
  const aura = label(ball.addCollider(new Circle({ radius: 2 }), { sensor: true }));
  const motor = { speed: 1, maxTorque: 5 };
  const hinge = label(world.createJoint({ type: 'revolute', bodyA: floor, bodyB: ball, motor }));
  const eye = label(world.createRaycaster(ball, { maxDistance: 9, rotation: -2 }));
  const hero = label(
    new CharacterController(world, { shape: new Circle({ radius: 0.5 }), position: [4, 2] }),
  );
  const index = label(new ShapeIndex([slab]));
  const bytes = world.snapshot();
  for (let i = 0; i < 20; i++) {
    if (i === 5) aura.remove();
    if (i === 10) world.restore(bytes);
    hero.move([0, -0.2]);
    world.step();
  }
  debugDraw(world, PEN);
  slab.position = [0, -1];
  const below = castRay([0, 5], [0, -1], 20, index);
  return [world.hash(), hinge.motorTorque, eye.hit.distance, aura.getShape().position, below.distance];
}

test.each(WORDS)("a game's own `%s`, on every object, reads back and changes nothing", (word) => {
  const labelled = [];
  const outcome = play((object) => labelled[labelled.push(Object.assign(object, { [word]: 'mine' })) - 1]);
  expect(outcome).toEqual(play((object) => object));
  expect(labelled.map((object) => object[word])).toEqual(Array(10).fill('mine'));
});
