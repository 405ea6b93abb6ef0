/** Scenes, from a world to text and back. */
import { fromScene, toScene } from '../../../dist/scene.js';
import { times } from '../../scenes/parts.js';

const LINKS_PER_CHAIN = 10;

/** Chains that hang from one frame, with a hinge for each link. */
function chains({ Rectangle, World }, size) {
  const world = new World();
  const frame = world.createBody({ type: 'static' });
  const shape = new Rectangle({ width: 0.2, height: 1 });
  let above;
  times(size, (index) => {
    const [x, depth] = [Math.floor(index / LINKS_PER_CHAIN), index % LINKS_PER_CHAIN];
    const link = world.createBody({ shape, position: [x, -depth - 0.5], friction: 0.3, userData: { index } });
    world.createJoint({ type: 'revolute', bodyA: depth ? above : frame, bodyB: link, anchor: [x, -depth] });
    above = link;
  });
  return world;
}

function save({ library }, size) {
  const world = chains(library, size);
  return () => JSON.stringify(toScene(world)).length;
}

function load({ library }, size) {
  const text = JSON.stringify(toScene(chains(library, size)));
  return () => fromScene(text).joints.length;
}

export const sceneJobs = [
  { what: '`toScene` and `JSON.stringify`, at so many hinged bodies', carom: save },
  { what: '`fromScene` from that text', carom: load },
];
