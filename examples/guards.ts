import { type Body, Circle, Polygon, Rectangle, regularPolygonVertices, type Vec2 } from 'carom';
import { type ReadonlyVec2, vec2 } from 'gl-matrix';
import { AMBER, CORAL, fade, MINT } from './support/palette.js';
import type { Scene } from './support/scene.js';
import { wallsAround } from './support/walls.js';

const RANGE = 8;
const FIELD_OF_VIEW = 1.2;
const [WALL, PERSON] = [1, 2]; // collision categories
const WALLS_ONLY = { mask: WALL };

/** Where the corridors cross. */
const JUNCTIONS = [-6, 0, 6].flatMap((y) => [-9, -3, 3, 9].map((x): Vec2 => [x, y]));
const BLOCKS = [
  new Rectangle({ width: 3.4, height: 3, position: [-6, 3] }),
  new Circle({ radius: 1.2, position: [0, 3] }),
  new Rectangle({ width: 2, height: 2, position: [6, 3], rotation: Math.PI / 4 }),
  new Polygon({ vertices: regularPolygonVertices(6, 1.4), position: [-6, -3] }),
  new Rectangle({ width: 3.6, height: 0.8, position: [0, -3] }),
  new Rectangle({ width: 3, height: 3.4, position: [6, -3] }),
];

const facing = ({ rotation }: { rotation: number }): Vec2 => [Math.cos(rotation), Math.sin(rotation)];
const toward = (body: Body, point: ReadonlyVec2) =>
  vec2.normalize([0, 0], vec2.subtract([0, 0], point, body.position));

export default {
  title: 'Guards',
  summary: 'Each cone is a visibility polygon. A guard with a line of sight to the player gives chase.',
  hint: 'Steer the green player with the arrows, or tap where to go.',
  view: { min: [-10.8, -7.8], max: [10.8, 7.8] },
  buttons: ['left', 'up', 'down', 'right'],
  options: { gravity: [0, 0] },

  build(world, input) {
    world.createBody({ type: 'static', shape: [...wallsAround(21, 15), ...BLOCKS], category: WALL });
    const shape = new Circle({ radius: 0.4 });
    const person = (position: Vec2, color: string, group: number) =>
      world.createBody({ shape, position, group, category: PERSON, friction: 0, userData: { color } });
    const player = person(JUNCTIONS[5], MINT, 0);
    const guards = [0, 7, 10].map((junction) => person(JUNCTIONS[junction], AMBER, -1));
    for (const guard of guards) world.createRaycaster(guard, { maxDistance: RANGE });

    const state = {
      goals: {} as Record<number, ReadonlyVec2 | undefined>,
      chasing: [] as boolean[],
      turns: 0,
      steered: false,
      spotted: 0,
      caught: 0,
    };

    const sees = (guard: Body) =>
      vec2.distance(guard.position, player.position) < RANGE &&
      vec2.dot(facing(guard), toward(guard, player.position)) > Math.cos(FIELD_OF_VIEW / 2) &&
      world.hasLineOfSight(guard, player, WALLS_ONLY);

    const isAt = (body: Body, point: ReadonlyVec2) => vec2.distance(body.position, point) < 0.3;

    /** On reaching its goal, a body picks a junction that is near and in sight. */
    function roam(body: Body): void {
      const goal = state.goals[body.id];
      if (goal && !isAt(body, goal)) return;
      const choices = JUNCTIONS.filter((point) => !isAt(body, point))
        .filter((point) => vec2.distance(point, body.position) < 7)
        .filter((point) => world.hasLineOfSight(body, point, WALLS_ONLY));
      state.goals[body.id] = choices[state.turns++ % choices.length];
    }

    function walk(body: Body, speed: number): void {
      const goal = state.goals[body.id];
      const heading: vec2 = goal && !isAt(body, goal) ? toward(body, goal) : [0, 0];
      body.velocity = vec2.scale([0, 0], heading, speed);
      body.angularVelocity = 4 * vec2.signedAngle(facing(body), heading);
    }

    function steer(goal: vec2): void {
      state.goals[player.id] = goal;
      state.steered = true;
    }

    world.on('beforeStep', () => {
      const [dx, dy] = [Number(input.right) - Number(input.left), Number(input.up) - Number(input.down)];
      if (dx || dy) steer(vec2.scaleAndAdd([0, 0], player.position, [dx, dy], 0.5));
      if (!state.steered) roam(player);
      walk(player, 4);

      guards.forEach((guard, i) => {
        const chasing = sees(guard);
        if (chasing && !state.chasing[i]) state.spotted++;
        state.chasing[i] = chasing;
        if (chasing) state.goals[guard.id] = player.position;
        else roam(guard);
        walk(guard, chasing ? 3.4 : 1.8);
      });
    });

    player.on('contactBegin', ({ bodyB }) => {
      if (!guards.includes(bodyB)) return;
      const safety = (point: ReadonlyVec2) =>
        Math.min(...guards.map((guard) => vec2.distance(point, guard.position)));
      player.position = JUNCTIONS.reduce((best, point) => (safety(point) > safety(best) ? point : best));
      state.goals[player.id] = undefined;
      state.caught++;
    });

    return {
      state,
      tap: steer,
      readout: () => ({
        'In sight of': `${guards.filter(sees).length} of ${guards.length}`,
        Spotted: state.spotted,
        Caught: state.caught,
      }),
      draw(pen, poseOf) {
        guards.forEach((guard, i) => {
          const pose = poseOf(guard);
          const view = {
            origin: pose.position,
            direction: facing(pose),
            range: RANGE,
            fieldOfView: FIELD_OF_VIEW,
          };
          const color = state.chasing[i] ? fade(CORAL, 0.5) : fade(AMBER, 0.25);
          pen.polygon(world.visibilityPolygon(view, WALLS_ONLY), color, true);
        });
      },
    };
  },
} satisfies Scene;
