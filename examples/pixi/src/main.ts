import { type Body, World } from 'carom';
import type { TiledObject } from 'carom/tiled';
import { Application, Container } from 'pixi.js';
import { findCorner, VIEW } from './camera';
import { createHero } from './hero';
import { addBodies, loadLevel } from './level';
import { Painter } from './pictures';

async function start(status: HTMLElement): Promise<void> {
  const { map, images, spawn } = await loadLevel('level.tmx');

  // The world is in the map's pixels, with y down.
  const world = new World({ unitsPerMeter: 32, gravity: [0, 1400] });
  const abyss = map.bounds.max[1] + VIEW[1] / 2;
  const bodies = addBodies(world, map, spawn);
  const hero = createHero(world, spawn, abyss);

  const app = new Application();
  const background = map.backgroundColor ?? 0x8fd3ff;
  await app.init({ width: VIEW[0], height: VIEW[1], background, roundPixels: true });
  document.getElementById('game')!.append(app.canvas);
  const stage = app.stage.addChild(new Container({ isRenderGroup: true }));

  const painter = new Painter(images);
  const visuals = map.getVisuals(images, { bodies: [...bodies, hero.body], view: VIEW });
  const drawn = visuals.map((visual) => ({ ...visual, container: stage.addChild(painter.draw(visual)) }));
  const sprites = new Map(drawn.flatMap(({ body, container }) => (body ? [[body, container]] : [])));
  const backdrops = drawn.filter(({ body }) => !body);

  const remove = (body: Body): void => {
    sprites.get(body)?.destroy({ children: true });
    sprites.delete(body);
    body.remove();
  };

  // All the glue: the world catches up with the clock, and each sprite follows its body.
  app.ticker.add(({ deltaMS }) => {
    world.advance(deltaMS / 1000);
    for (const [body, sprite] of sprites) {
      const { position, rotation } = body.getInterpolatedTransform();
      sprite.position.set(...position);
      sprite.rotation = rotation;
      if (body.type === 'dynamic' && body.y > abyss) remove(body);
    }
  });

  app.ticker.add(() => {
    const [left, top] = findCorner(map, hero.body.getInterpolatedTransform().position);
    stage.position.set(-left, -top);
    for (const { container, position, parallax } of backdrops)
      container.position.set(position[0] + (1 - parallax[0]) * left, position[1] + (1 - parallax[1]) * top);
  });

  let coins = 0;
  let hasWon = false;
  const report = (): void => {
    status.textContent = `${hasWon ? 'You made it! ' : ''}Coins: ${coins}`;
  };
  world.on('sensorBegin', ({ sensor, body }) => {
    if (body !== hero.body || sensor.body.removed) return;
    const { className } = sensor.body.userData as TiledObject;
    if (className === 'flag') hasWon = true;
    if (className === 'coin') {
      coins++;
      remove(sensor.body);
    }
    report();
  });
  report();

  // For a look from the browser's console.
  Object.assign(window, { level: { world, hero, sprites } });
}

const status = document.getElementById('status')!;
start(status).catch((error: unknown) => {
  status.textContent = String(error);
  throw error;
});
