import { findOverlaps, Rectangle, type Shape, sweepShape, type Vec2 } from 'carom';
import { CORAL, fade, IVORY, MINT } from './support/palette.js';
import type { Scene } from './support/scene.js';

const SPEED = 80; // pixels a frame
const LENGTH = 18;
const WALLS = [340, 520, 700];
const FINISH = 840;

/** A way to move a laser. It returns the wall that stops it, if one does. */
type Move = (laser: Shape, walls: Shape[]) => Shape | undefined;

/** The lasers of one lane, and how many each wall has stopped. */
interface Lane {
  flying: Vec2[];
  spent: Vec2[];
  stopped: number[];
  through: number;
}

/** Sees only where the laser lands, and not what it jumped over. */
function moveThenTest(laser: Shape, walls: Shape[]): Shape | undefined {
  laser.position = [laser.position[0] + SPEED, laser.position[1]];
  return findOverlaps(laser, walls)[0];
}

/** Sees the whole path. */
function sweep(laser: Shape, walls: Shape[]): Shape | undefined {
  const hit = sweepShape(laser, [SPEED, 0], walls);
  laser.position = [laser.position[0] + (hit?.distance ?? SPEED), laser.position[1]];
  return hit?.shape;
}

const LANES = [
  { name: 'Move, then test for overlap', move: moveThenTest, y: 150, color: CORAL },
  { name: 'sweepShape', move: sweep, y: 440, color: MINT },
];

export default {
  title: 'Lasers',
  summary:
    'Lasers at 80 px a frame meet walls 6 px thick. An overlap test lets some through. A sweep never does.',
  hint: 'Pause and step to watch one jump a wall.',
  view: { min: [0, 0], max: [900, 590] },
  yDown: true,
  options: { unitsPerMeter: 32 },

  // The queries work on plain shapes. The world only keeps time and shows the walls.
  build(world) {
    const laser = new Rectangle({ width: LENGTH, height: 4 });
    const walls = LANES.map(({ y }) =>
      WALLS.map((x) => new Rectangle({ width: 6, height: 160, position: [x, y] })),
    );
    world.createBody({ type: 'static', shape: walls.flat(), userData: { color: IVORY } });

    const newLane = (): Lane => ({ flying: [], spent: [], stopped: [0, 0, 0], through: 0 });
    const state = { fired: 0, lanes: LANES.map(newLane) };

    function advance(lane: Lane, move: Move, walls: Shape[]): void {
      lane.flying = lane.flying.flatMap((position): Vec2[] => {
        laser.position = position;
        const wall = move(laser, walls);
        if (wall) {
          lane.stopped[walls.indexOf(wall)]++;
          lane.spent = [...lane.spent.slice(-11), [...laser.position]];
        } else if (laser.position[0] > FINISH) lane.through++;
        else return [[...laser.position]];
        return [];
      });
    }

    world.on('beforeStep', () => {
      LANES.forEach(({ move }, i) => advance(state.lanes[i], move, walls[i]));
      if (world.stepCount % 2 > 0) return;
      // Both lanes get the same shots. Any 80 in a row start at 80 different offsets.
      const [x, dy] = [20.5 + ((state.fired * 37) % SPEED), ((state.fired * 53) % 140) - 70];
      LANES.forEach(({ y }, i) => state.lanes[i].flying.push([x, y + dy]));
      state.fired++;
    });

    return {
      state,
      readout: () => ({
        Fired: state.fired,
        'Overlap missed': state.lanes[0].through,
        'Sweep missed': state.lanes[1].through,
      }),
      draw(pen) {
        const drawLaser = (position: Vec2, color: string) =>
          pen.polygon(laser.setTransform({ position }).getVertices(), color, true);
        LANES.forEach(({ name, y, color }, i) => {
          const { flying, spent, stopped, through } = state.lanes[i];
          const panel = new Rectangle({ width: 900, height: 276, position: [450, y] });
          pen.polygon(panel.getVertices(), fade(color, 0.08), true);
          pen.text(name, [450, y - 110], color, 26);
          pen.text('stopped', [230, y + 110], fade(IVORY, 0.6), 22);
          WALLS.forEach((x, wall) => pen.text(stopped[wall], [x, y + 110], IVORY, 26));
          pen.text(through, [805, y - 16], color, 44);
          pen.text('got through', [805, y + 26], color, 22);
          for (const [x, y] of flying) pen.line([Math.max(x - SPEED, 0), y], [x, y], fade(color, 0.4));
          for (const position of flying) drawLaser(position, color);
          spent.forEach((position, age) => drawLaser(position, fade(color, (age + 1) / spent.length)));
        });
      },
    };
  },
} satisfies Scene;
