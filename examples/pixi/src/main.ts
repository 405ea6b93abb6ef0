import { type Body, World } from 'carom';
import { loadTiledMap, type TiledObject, type TiledTile } from 'carom/tiled';
import { Application, Assets, Container, Matrix, Rectangle, Sprite, Texture } from 'pixi.js';
import { createHero } from './hero';

const VIEW = { width: 800, height: 448 };

async function start(status: HTMLElement): Promise<void> {
  const app = new Application();
  const [map, sheet] = await Promise.all([
    loadTiledMap('level.tmx'),
    Assets.load<Texture>({ src: 'tiles.png', data: { scaleMode: 'nearest' } }),
    app.init({ ...VIEW, background: '#8fd3ff', roundPixels: true }),
  ]);
  document.getElementById('game')!.append(app.canvas);
  const level = app.stage.addChild(new Container());

  const addSprite = ({ frame: { x, y, width, height } }: TiledTile): Sprite =>
    level.addChild(
      new Sprite(new Texture({ source: sheet.source, frame: new Rectangle(x, y, width, height) })),
    );
  for (const layer of map.layers)
    for (const { tile, matrix } of layer.cells) addSprite(tile).setFromMatrix(new Matrix(...matrix));

  // The world is in the map's pixels, with y down. The map's properties say what is a sensor or a dynamic body.
  const world = new World({ unitsPerMeter: 32, gravity: [0, 1400] });
  const spawn = map.objects.find(({ className }) => className === 'hero')!;
  const bodies = map.addTo(world, { filter: (object) => object !== spawn });
  const hero = createHero(world, spawn.center);
  hero.body.userData = spawn;

  const sprites = new Map<Body, Sprite>();
  for (const body of [...bodies, hero.body]) {
    const object = map.objects.find((each) => each === body.userData);
    if (!object?.tile) continue;
    const sprite = addSprite(object.tile);
    sprite.anchor.set(0.5);
    sprite.setSize(object.width, object.height);
    sprites.set(body, sprite);
  }

  // All the glue: the world catches up with the clock, and each sprite follows its body.
  app.ticker.add(({ deltaMS }) => {
    world.advance(deltaMS / 1000);
    for (const [body, sprite] of sprites) {
      const { position, rotation } = body.getInterpolatedTransform();
      sprite.position.set(...position);
      sprite.rotation = rotation;
    }
  });

  app.ticker.add(() => {
    const farthest = map.width * map.tileWidth - VIEW.width;
    level.x = -Math.round(Math.min(Math.max(sprites.get(hero.body)!.x - VIEW.width / 2, 0), farthest));
  });

  let coins = 0;
  status.textContent = 'Coins: 0';
  world.on('sensorBegin', ({ sensor, body }) => {
    if (body !== hero.body) return;
    const { className } = sensor.body.userData as TiledObject;
    if (className === 'flag') status.textContent = `You made it! Coins: ${coins}`;
    if (className !== 'coin') return;
    status.textContent = `Coins: ${++coins}`;
    sprites.get(sensor.body)?.destroy();
    sprites.delete(sensor.body);
    sensor.body.remove();
  });

  // For a look from the browser's console.
  Object.assign(window, { level: { world, hero, sprites } });
}

const status = document.getElementById('status')!;
start(status).catch((error: unknown) => {
  status.textContent = String(error);
  throw error;
});
