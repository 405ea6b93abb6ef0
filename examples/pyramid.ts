import { Rectangle } from 'carom';
import { bright } from './support/palette.js';
import type { Scene } from './support/scene.js';

const ROWS = 100;
const DEPTH = -10; // a box that falls below this height is removed

export default {
  title: '5,050 boxes',
  summary: 'The pyramid of the benchmark. Sleep is off, so every box is solved in every step.',
  hint: 'Tap to set off a blast.',
  view: { min: [-62, -4], max: [62, 103] },
  pictureTime: 0,
  options: { gravity: [0, -10], allowSleep: false },

  build(world) {
    const floor = new Rectangle({ width: ROWS + 20, height: 2 });
    world.createBody({ type: 'static', shape: floor, position: [0, -1] });
    const shape = new Rectangle({ width: 1, height: 1 });
    for (let row = 0; row < ROWS; row++) {
      const userData = { color: bright(Math.floor(row / 20)) };
      for (let column = 0; column < ROWS - row; column++) {
        world.createBody({ shape, position: [column - (ROWS - row - 1) / 2, row + 0.5], userData });
      }
    }

    world.on('afterStep', () => {
      if (world.stepCount % 30 === 0) for (const body of world.bodies) if (body.y < DEPTH) body.remove();
    });

    return {
      readout: () => ({
        Boxes: world.stats.bodies - 1,
        Contacts: world.stats.contacts,
        'Top box': `${world.bodies.reduce((top, { y }) => Math.max(top, y), 0).toFixed(1)} m`,
      }),
      tap: (position) => world.explode({ position, radius: 14, impulse: 90 }),
    };
  },
} satisfies Scene;
