import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear } from './near.js';

function startPlatformer({ scene, run, makeLayer }) {
  const layer = makeLayer([
    ...Array(10).fill('#                       #'),
    '#                   ----#',
    '#      /##\\             #',
    '#     /####\\            #',
    '#########################',
    '#########################',
  ]);
  const { add } = scene.carom;
  const hero = add.character(60, 300, 'hero', null, { shape: 'capsule', maxSlope: 1 });
  const coins = add.group(
    { key: 'ball', repeat: 2, setXY: { x: 130, y: 200, stepX: 155 } },
    { shape: 'circle' },
  );
  const crate = add.image(520, 400, 'box');
  const keys = scene.input.keyboard.createCursorKeys();
  let score = 0;
  add.collider(hero, layer);
  add.overlap(hero, coins, (_, coin) => (coin.destroy(), score++));
  scene.sys.sceneUpdate = () => {
    hero.setVelocityX(200 * (keys.right.isDown - keys.left.isDown));
    if (keys.up.isDown && hero.body.blocked.down) hero.setVelocityY(-520);
    if (keys.down.isDown) hero.dropThrough();
  };
  scene.carom.debug = true;
  globalThis.look = (seconds) => {
    let top = Infinity;
    run(seconds, { each: () => (top = Math.min(top, hero.y)) });
    return { x: hero.x, y: hero.y, top, score, crate: crate.x, blocked: hero.body.blocked };
  };
}

function playShooter({ scene, run, entry }) {
  class Shot extends entry.CaromSprite {
    constructor(scene, x, y) {
      super(scene, x, y, 'shot', null, { bullet: true });
    }
  }
  const { add, world } = scene.carom;
  const shots = add.group({ classType: Shot, maxSize: 8 });
  const enemies = add.group();
  for (let i = 0; i < 60; i++)
    enemies.create(300 + 40 * (i % 6), 40 + 44 * Math.floor(i / 6), 'box').setData('health', 3);
  const wall = add.existing(scene.add.rectangle(780, 240, 2, 480, 0xffffff), true);
  const counts = { fired: 0, hits: 0, misses: 0, mostBodies: 0 };
  add.overlap(shots, enemies, (shot, enemy) => {
    shots.killAndHide(shot);
    counts.hits++;
    if (enemy.incData('health', -1).getData('health') === 0) enemy.destroy();
  });
  add.collider(shots, wall, (shot) => (shot.disableBody(true, true), counts.misses++));
  const fire = () => {
    const y = 40 + 44 * (counts.fired++ % 10);
    shots.get().enableBody(true, 20, y, true, true).setVelocityX(9000);
    counts.mostBodies = Math.max(counts.mostBodies, world.bodies.length);
  };
  globalThis.look = (frames) => {
    run(frames / 60, { each: fire });
    return { ...counts, enemies: enemies.getLength(), flying: shots.countActive(), pool: shots.getLength() };
  };
}

export function testGames(game) {
  test('plays a platformer on a tile map, with the keyboard', async () => {
    const { page } = game;
    const hold = async (key, seconds) => {
      await page.keyboard.down(key);
      const state = await page.evaluate(`look(${seconds})`);
      await page.keyboard.up(key);
      return state;
    };
    await game.play(startPlatformer);
    const start = await page.evaluate('look(1)');
    assertNear([start.x, start.y], [60, 401]);

    const overHill = await hold('ArrowRight', 2.1);
    await game.photograph('platformer');
    // The key is read after the first frame's step, and the hero is drawn up to a step behind.
    assertNear(overHill.x, 60 + 200 * (2.1 - 1.5 / 60), 2);
    assertNear([overHill.y, overHill.top, overHill.score], [401, 337, 3]);
    const atWall = await hold('ArrowRight', 3);
    assertNear([atWall.crate, atWall.x], [752, 726], 1);
    assert.deepEqual(atWall.blocked, { up: false, down: true, left: false, right: true, none: false });

    await hold('ArrowUp', 0.1);
    const onPlank = await page.evaluate('look(1.5)');
    assertNear(onPlank.y, 305);
    assertNear(onPlank.top, 401 - 520 ** 2 / 2000, 5);
    await hold('ArrowDown', 0.05);
    assertNear((await page.evaluate('look(1)')).y, 401);
  });

  test('plays a shooter whose pooled bullets each hit once', async () => {
    await game.play(playShooter, { physics: { default: 'carom', carom: { gravity: false } } });
    await game.page.evaluate('look(85)');
    await game.photograph('shooter');
    const end = await game.page.evaluate('look(315)');
    assert.deepEqual([end.fired, end.hits, end.enemies, end.misses + end.flying], [400, 180, 0, 220]);
    assert.ok(end.pool <= 8 && end.mostBodies <= 69, JSON.stringify(end));
  });
}
