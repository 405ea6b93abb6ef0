import { Rectangle } from 'carom';
import { seeded } from '../rigs.js';
import { addBridge, fastest, times } from './scaled-scene.js';

/**
 * Takes hold of a car on a bridge of 16 planks, drags it to and fro below the deck for three seconds, and lets go.
 * Returns the planks' greatest speed, the widest that a hinge opens, and the widest three seconds after the release.
 */
export function dragCar(scene, { chassis, planks }, seed) {
  const { world } = scene;
  const random = seeded(seed);
  const hinges = world.joints.filter(({ type }) => type === 'revolute');
  const widest = () => Math.max(...hinges.map(scene.gapOf));
  const target = chassis.toWorld(scene.scale([random(-1.4, 1.4), random(-0.25, 0.25)]));
  const mouse = world.createJoint({ type: 'mouse', body: chassis, target });
  const [x, reach, pace, depth] = [chassis.x / scene.m, random(1, 6), random(-12, 12), random(1.2, 2)];
  let speed = 0;
  const gap = scene.peak(3, (step) => {
    mouse.target = scene.scale([x + reach * Math.sin(pace * step * world.timeStep), -depth]);
    speed = Math.max(speed, fastest(scene, planks));
    return widest();
  });
  mouse.remove();
  speed = Math.max(
    speed,
    scene.peak(3, () => fastest(scene, planks)),
  );
  return { speed, gap, lastGap: widest() };
}

/** A bridge and a car like those of the playground, in any units. */
export function addCarOnBridge(scene, x) {
  for (const bank of [-10, 26]) scene.box(20, 4, [bank, -2], { type: 'static' });
  const points = times(17, (i) => [i, -0.1]);
  const planks = addBridge(scene, points, 0.2, { density: 6, angularDamping: 2 });
  const chassis = scene.box(3, 0.6, [x, 1]);
  chassis.addCollider(
    new Rectangle({ width: 1.5 * scene.m, height: 0.55 * scene.m, position: scene.scale([-0.3, 0.575]) }),
  );
  for (const side of [-0.95, 0.95]) {
    scene.join('wheel', chassis, scene.ball(0.42, [x + side, 0.5], { friction: 1.2 }), {
      anchor: [x + side, 0.5],
      spring: { frequency: 5, dampingRatio: 0.7 },
      limit: [-0.2, 0.2],
      motor: { speed: -16, maxTorque: 5 },
    });
  }
  scene.peak(0.5);
  return { chassis, planks };
}
