import { Capsule, Circle, Rectangle, World } from 'carom';
import { readSvgPath, Terrain, traceBitmap } from 'carom/terrain';
import { paint } from './ground.js';

/** Uses every part of the entry, with arithmetic alone, and returns what came of it. */
export function digAndDrop() {
  const world = new World({ unitsPerMeter: 20, gravity: [0, 200] });
  const terrain = new Terrain(world, [
    ...traceBitmap(paint(300, 200, (x, y) => y > 150 - ((x - 150) * (x - 150)) / 400)),
    ...readSvgPath('M40 60a50 20 17 1 1 60 9q-9 30-30 9t-20 0c-9 0-20-9-10-18z'),
  ]);
  for (let i = 0; i < 60; i++) {
    const position = [(i * 47.3) % 300, 60 + ((i * 29.1) % 120)];
    if (i % 5 === 0)
      world.createBody({ shape: new Rectangle({ width: 9, height: 9 }), position: [position[0], 0] });
    if (i % 3 > 0) terrain.carve(new Circle({ radius: 7 + (i % 11), position }));
    else terrain.fill(new Capsule({ length: 30, radius: 4, position, rotation: i }));
    for (let step = 0; step < 3; step++) world.step();
  }
  return { hash: world.hash(), outlines: terrain.outlines };
}
