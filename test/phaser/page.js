// Runs in the page: boots games whose frames, and whose clock, are in a test's hands.
import * as carom from 'carom';
import * as entry from 'carom/phaser';
import * as Phaser from 'phaser';

const TILE = 32;

/** The tiles of `makeLayer`, by the letter that draws them. */
const TILES = { '#': 1, B: 2, '/': 3, '-': 4, '~': 5 };

const SLOPE = [
  { x: 0, y: TILE },
  { x: TILE, y: 0 },
  { x: TILE, y: TILE },
];

// Phaser's tweens take their time from here, and not from the frame.
let now = 0;
Date.now = () => Math.round(now);

let game;

function paintTextures({ textures }) {
  const paint = (key, width, height, draw) => {
    const texture = textures.createCanvas(key, width, height);
    draw(texture.context);
    texture.refresh();
  };
  const fill = (context, color, path) => Object.assign(context, { fillStyle: color }).fill(new Path2D(path));
  paint('box', 32, 32, (context) => fill(context, '#c84', 'M0 0H32V32H0Z'));
  paint('hero', 20, 30, (context) => fill(context, '#4cf', 'M0 0H20V30H0Z'));
  paint('plank', 200, 20, (context) => fill(context, '#999', 'M0 0H200V20H0Z'));
  paint('shot', 4, 4, (context) => fill(context, '#fff', 'M0 0H4V4H0Z'));
  paint('ball', 20, 20, (context) => fill(context, '#fd3', 'M0 10A10 10 0 0 0 20 10A10 10 0 0 0 0 10Z'));
  paint('wedge', 90, 60, (context) => fill(context, '#e6a', 'M0 0L90 60H0Z'));
  paint('tiles', 5 * TILE, TILE, (context) => {
    fill(context, '#484', 'M0 0H32V32H0Z M64 32L96 0V32Z');
    fill(context, '#a43', 'M32 0H64V32H32Z');
    fill(context, '#ba8', 'M96 0H128V8H96Z');
    fill(context, '#f40', 'M128 0H160V32H128Z');
  });
}

/** A layer from a Tiled map that `rows` draw. A backslash is the slope, flipped. All but `~` collide, and `-` from above. */
function makeLayer(scene, rows) {
  const toGid = (letter) => (letter === '\\' ? TILES['/'] + 0x8000_0000 : (TILES[letter] ?? 0));
  const size = { width: rows[0].length, height: rows.length };
  const grid = { tilewidth: TILE, tileheight: TILE };
  const tiles = [{ id: 2, objectgroup: { objects: [{ x: 0, y: 0, polygon: SLOPE }] } }];
  const image = { image: 'tiles.png', imagewidth: 5 * TILE, imageheight: TILE };
  const data = {
    ...size,
    ...grid,
    version: '1.10',
    orientation: 'orthogonal',
    tilesets: [{ name: 'tiles', firstgid: 1, margin: 0, spacing: 0, tiles, ...grid, ...image }],
    layers: [
      {
        type: 'tilelayer',
        name: 'ground',
        x: 0,
        y: 0,
        opacity: 1,
        visible: true,
        ...size,
        data: [...rows.join('')].map(toGid),
      },
    ],
  };
  scene.cache.tilemap.add('map', { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
  const map = scene.make.tilemap({ key: 'map' });
  const layer = map.createLayer('ground', map.addTilesetImage('tiles')).setCollision([1, 2, 3]);
  layer.forEachTile((tile) => tile.index === TILES['-'] && tile.setCollision(false, false, true, false));
  return layer;
}

/** Runs frames of `1 / rate` seconds, undrawn, and calls `each` after every one. */
function run(seconds, { rate = 60, each } = {}) {
  for (let frame = 0; frame < Math.round(seconds * rate); frame++) {
    now += 1000 / rate;
    game.scene.update(now, 1000 / rate);
    game.scene.isProcessing = false;
    each?.(frame);
  }
}

function draw() {
  game.step(now, 0);
}

/** The message that `call` throws. */
function refusal(call) {
  try {
    call();
    return 'accepted';
  } catch (error) {
    return error.message;
  }
}

/** Ends the last game and starts one. Resolves to what a test may use, once its scene has been created. */
function boot(config = {}) {
  game?.destroy(true);
  game?.runDestroy();
  return new Promise((resolve) => {
    const scene = new Phaser.Scene({ key: 'test', ...config.scene });
    scene.create = () => {
      scene.create = undefined;
      paintTextures(scene);
      const tools = {
        Phaser,
        carom,
        entry,
        scene,
        run,
        draw,
        refusal,
        makeLayer: (rows) => makeLayer(scene, rows),
      };
      queueMicrotask(() => {
        game.loop.stop();
        resolve(tools);
      });
    };
    game = new Phaser.Game({
      type: Phaser.CANVAS,
      width: 800,
      height: 480,
      backgroundColor: '#123',
      banner: false,
      audio: { noAudio: true },
      physics: { default: 'carom' },
      ...config,
      scene,
    });
  });
}

Object.assign(globalThis, { boot, draw, entry, Phaser });
