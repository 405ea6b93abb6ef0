import { Rectangle } from 'carom';
import { pyramid } from '../bench/scenes/stacks.js';
import { bright } from './support/palette.js';

// The benchmark's own layout, as plain data: a floor, then 100 rows of unit boxes.
const { gravity, bodies } = pyramid();

export default {
  title: '5,050 boxes',
  summary: 'The pyramid of the benchmark. Sleep is off, so every box is solved in every step.',
  hint: 'Tap to set off a blast.',
  view: { min: [-62, -4], max: [62, 103] },
  options: { gravity, allowSleep: false },

  build(world) {
    for (const { type, shape, x, y } of bodies) {
      world.createBody({
        type,
        shape: new Rectangle({ width: shape.width, height: shape.height }),
        position: [x, y],
        userData: type === 'static' ? undefined : { color: bright(Math.floor(y / 20)) },
      });
    }
    const top = world.bodies.at(-1);

    // Boxes that fall off the floor would fall for ever.
    world.on('afterStep', () => {
      if (world.stepCount % 60 === 0) for (const body of world.bodies) if (body.y < -100) body.remove();
    });

    return {
      readout: () => ({
        Boxes: world.stats.bodies - 1,
        Contacts: world.stats.contacts,
        'Top box': `${top.y.toFixed(1)} m`,
      }),
      tap: (position) => world.explode({ position, radius: 14, impulse: 90 }),
    };
  },
};
