import { type Body, Circle, Rectangle, type Vec2 } from 'carom';
import { Terrain } from 'carom/terrain';
import { vec2 } from 'gl-matrix';
import { AMBER, CORAL, fade, IVORY, MINT } from './support/palette.js';
import type { Pen } from './support/pen.js';
import type { Scene } from './support/scene.js';
import { Sling } from './support/sling.js';

const GUN: Vec2 = [-11, 3];
const SHELL = {
  shape: new Circle({ radius: 0.2 }),
  mass: 2,
  restitution: 0.3,
  bullet: true,
  userData: { color: AMBER },
};
const FUSE_STEPS = 180;
const CRATER = 1.5; // its radius
const SLOW = { scale: 0.2, steps: 12 }; // time slows for so many steps on each side of a blast
const [WEST, EAST, BEDROCK] = [-9, 15, -5];

const heightAt = (x: number) => 1.2 * Math.sin(0.55 * x + 1) + 3.5 * Math.exp(-((x - 2) ** 2) / 6) - 0.5;
const HILLS = Array.from({ length: 2 * (EAST - WEST) + 1 }, (_, i): Vec2 => [
  WEST + i / 2,
  heightAt(WEST + i / 2),
]);
const CAVE: Vec2 = [4, -2.2];
/** Two in the valleys, and one that must be dug for. */
const TARGETS: Vec2[] = [[-4.7, heightAt(-4.7) + 0.5], [7, heightAt(7) + 0.5], CAVE]; // prettier-ignore

export default {
  title: 'Artillery',
  summary: 'The aiming line is predict, bounces and all. Each blast carves the terrain, in slow motion.',
  hint: 'Pull back from the gun, and let go. One crate must be dug for.',
  view: { min: [-15, BEDROCK - 0.5], max: [EAST, 11] },

  build(world) {
    const outline: Vec2[] = [...HILLS, [EAST, BEDROCK], [WEST, BEDROCK]];
    const terrain = new Terrain(world, [{ outline }], { userData: { color: null } });
    terrain.carve(new Circle({ radius: 1, position: CAVE }));
    const tower = new Rectangle({ width: 4, height: GUN[1] - 0.8 - BEDROCK });
    world.createBody({ type: 'static', shape: tower, position: [GUN[0], (GUN[1] - 0.8 + BEDROCK) / 2] });
    const crate = { shape: new Rectangle({ width: 0.8, height: 0.8 }), mass: 5, userData: { color: CORAL } };
    const crates = TARGETS.map((position) => world.createBody({ ...crate, position }));
    const cratesLeft = () => crates.filter(({ removed }) => !removed).length;

    const state = {
      shell: undefined as { id: number; burstsAt: number } | undefined,
      blast: undefined as { position: Vec2; step: number } | undefined,
      shots: 0,
      dug: 0,
    };

    const gun = new Sling({
      position: GUN,
      missile: SHELL,
      maxSpeed: 17,
      isLoaded: () => !state.shell && cratesLeft() > 0,
      shoot(shell) {
        state.shell = { id: world.createBody(shell).id, burstsAt: world.stepCount + FUSE_STEPS };
        state.shots++;
      },
    });

    function burst(shell: Body): void {
      const { position } = shell;
      shell.remove();
      const crater = new Circle({ radius: CRATER, position });
      state.dug += terrain.carve(crater);
      for (const { body } of world.queryShape(crater)) if (crates.includes(body)) body.remove();
      Object.assign(state, { shell: undefined, blast: { position, step: world.stepCount } });
    }

    for (const body of crates) {
      body.on('contactBegin', ({ bodyB }) => {
        if (bodyB.id === state.shell?.id) state.shell.burstsAt = 0;
      });
    }

    world.on('afterStep', () => {
      if (state.shell && world.stepCount >= state.shell.burstsAt) burst(world.getBody(state.shell.id)!);
      for (const body of crates) if (!body.removed && body.y < 2 * BEDROCK) body.remove();
    });

    // Its colliders are convex pieces, so it is drawn from its outlines. Those change only as it is dug.
    let drawn = { dug: 0, regions: terrain.outlines };
    function drawGround(pen: Pen): void {
      if (drawn.dug !== state.dug) drawn = { dug: state.dug, regions: terrain.outlines };
      for (const { outline, holes } of drawn.regions)
        for (const ring of [outline, ...holes]) pen.polygon(ring, MINT, true);
    }

    const isNear = (step = Infinity) => Math.abs(world.stepCount - step) < SLOW.steps;

    return {
      state,
      readout: () => ({ Crates: cratesLeft(), Shots: state.shots, Dug: `${state.dug.toFixed(1)} m²` }),
      notice: () =>
        cratesLeft() === 0 ? `No crate is left. Shots: ${state.shots}. Reset to play again.` : undefined,
      timeScale: () => (isNear(state.shell?.burstsAt) || isNear(state.blast?.step) ? SLOW.scale : 1),
      drag: (point, reach) => gun.take(point, reach),
      draw(pen) {
        drawGround(pen);
        const along = vec2.normalize([0, 0], gun.pull ?? [-1, -1]);
        pen.line(GUN, vec2.scaleAndAdd([0, 0], GUN, along, -1.3), IVORY);
        pen.circle(GUN, 0.7, fade(IVORY, 0.6), true);
        const end = gun.drawFlight(pen, world, FUSE_STEPS, ({ collider }) => crates.includes(collider.body));
        if (end) pen.circle(end, CRATER, AMBER, false);
        if (!state.blast || !isNear(state.blast.step)) return;
        const age = (world.stepCount - state.blast.step) / SLOW.steps;
        pen.circle(state.blast.position, CRATER * (1 + age), fade(AMBER, 1 - age), true);
      },
    };
  },
} satisfies Scene;
