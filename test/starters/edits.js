// Tests of a starter on edited copies of its level.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from '../tiled/maps.js';
import { BUSH, COIN, CRATE, FLAG, GRASS, HERO, PLANK, QUARTERS, QUARTERS_IMAGE } from './level-copy.js';

const [RED, GREEN, BLUE, YELLOW, SKY] = ['ff0000', '00ff00', '0000ff', 'ffff00', '8fd3ff'];
const UPRIGHT = [RED, GREEN, BLUE, YELLOW];
const NOT_SOLID = [{ name: 'solid', type: 'bool', value: false }];

/** The middle of a cell. */
const at = (column, row) => [column * 32 + 16, row * 32 + 16];

/** The middles of the quarters of a tile at this point, row by row. */
const quarters = ([x, y]) => [-8, 8].flatMap((down) => [-8, 8].map((across) => [x + across, y + down]));

function assertNear(actual, expected) {
  const distance = Math.hypot(actual[0] - expected[0], actual[1] - expected[1]);
  assert.ok(distance < 1, `It is at ${actual}, and not at ${expected}.`);
}

/** `open(files)` opens the starter with those files, and `copy()` gives a `LevelCopy` of its `file`. */
export function testEdits({ name, file, open, copy }) {
  let game;

  /** The tests around the call share a game on the level as `edit` leaves it. */
  function playEdited(edit) {
    before(async () => {
      const level = copy();
      level.addTileset();
      edit(level);
      game = await open({ [file]: level, 'quarters.svg': QUARTERS_IMAGE, 'keyed.svg': QUARTERS_IMAGE });
      assert.equal(await game.getStatus(), 'Coins: 0');
    });
    after(async () => {
      await game.close();
      assert.deepEqual(game.errors, []);
    });
  }

  describe('draws', () => {
    let look;
    playEdited((level) => {
      const flips = [0, FLIP_X, FLIP_Y, FLIP_DIAGONAL, FLIP_DIAGONAL + FLIP_X];
      level.paint(level.ground, 2, 3, ...flips.map((flip) => QUARTERS + flip));
      level.paint(level.addLayer({ name: 'Hidden', visible: false }), 8, 3, QUARTERS);
      level.compress(level.paint(level.addLayer({ name: 'Packed' }), 10, 3, QUARTERS));
      level.paint(level.addLayer({ name: 'Ground' }), 12, 3, QUARTERS);
      const tile = { gid: QUARTERS, y: 192, width: 32, height: 32 };
      level.place({ ...tile, x: 64, gid: QUARTERS + FLIP_X });
      level.place({ ...tile, x: 128, properties: NOT_SOLID });
      level.place({ ...tile, x: 192, visible: false });
      level.place({ ...tile, x: 256, y: 160, rotation: 90 });
      const image = { type: 'imagelayer', image: 'keyed.svg', transparentcolor: '#00ff00' };
      level.addLayer({ ...image, offsetx: 14 * 32 - 4, offsety: 3 * 32 - 4 });
      level.place({ x: 320, y: 160, width: 96, height: 32 });
      const text = { text: '█', color: '#ff0000', pixelsize: 32, halign: 'center', valign: 'center' };
      level.place({ x: 448, y: 144, width: 64, height: 64, text });
    });
    before(async () => {
      await game.skip(1);
      look = await game.photograph(`${name}-drawing`);
    });

    for (const [what, cell, colors] of [
      ['a second tileset', [2, 3], UPRIGHT],
      ['a tile that is flipped across', [3, 3], [GREEN, RED, YELLOW, BLUE]],
      ['a tile that is upside down', [4, 3], [BLUE, YELLOW, RED, GREEN]],
      ['a tile that is flipped diagonally', [5, 3], [RED, BLUE, GREEN, YELLOW]],
      ['a tile that is turned', [6, 3], [BLUE, RED, YELLOW, GREEN]],
      ['nothing of a hidden layer', [8, 3], Array(4).fill(SKY)],
      ['a zlib layer', [10, 3], UPRIGHT],
      ['a second layer of the same name', [12, 3], UPRIGHT],
      ['an image layer, less its transparent colour', [14, 3], [RED, SKY, BLUE, YELLOW]],
      ['a flipped tile object', [2, 5], [GREEN, RED, YELLOW, BLUE]],
      ['a tile object that is not solid', [4, 5], UPRIGHT],
      ['nothing of a hidden object', [6, 5], Array(4).fill(SKY)],
      ['a turned tile object', [8, 5], [BLUE, RED, YELLOW, GREEN]],
      ['a rectangle', [11, 5], Array(4).fill('a0a0a4')],
    ])
      test(what, async () => assert.deepEqual(await look(...quarters(at(...cell))), colors));

    test('text', async () => assert.deepEqual(await look([480, 176], [452, 176]), [RED, SKY]));
  });

  describe('plays', () => {
    playEdited((level) => {
      level.removeHero();
      level.paint(level.ground, 2, 11, HERO);
      level.paint(level.ground, 7, 2, CRATE, CRATE);
      level.paint(level.ground, 5, 11, CRATE);
      level.paint(level.first, 2, 4, PLANK, BUSH);
      level.paint(level.ground, 2, 1, COIN, COIN);
      level.paint(level.first, 17, 2, FLAG);
      level.place({ x: 320, y: 160, width: 96, height: 32 });
      level.place({ x: 608, y: 0, width: 32, height: 32, type: 'coin' });
      level.place({ x: 704, y: 0, width: 32, height: 32, type: 'coin', visible: false });
      for (const row of [12, 13]) level.paint(level.ground, 4, row, 0, 0, 0);
    });

    test('from a painted hero', async () => {
      await game.skip(1);
      assertNear(await game.getHero(), at(2, 11));
    });

    test('with painted crates, which fall, and go if they leave the map', async () => {
      await game.skip(2);
      const crates = (await game.listThings()).filter(({ className, x }) => className === 'crate' && x < 320);
      assert.equal(crates.length, 2);
      crates.forEach(({ x, y }, i) => assertNear([x, y], at(7 + i, 11)));
      const look = await game.photograph(`${name}-painted`);
      assert.deepEqual(await look(at(7, 2), at(8, 2)), [SKY, SKY]);
      assert.notDeepEqual(await look(at(7, 11)), [SKY]);
    });

    test('with a plank on the first layer, which bears the hero, and a bush, which does not', async () => {
      await game.skip(1, at(2, 3));
      assertNear(await game.getHero(), at(2, 3));
      await game.skip(2, at(3, 3));
      assertNear(await game.getHero(), at(3, 11));
    });

    test('with a rectangle, which bears the hero', async () => {
      await game.skip(1, at(11, 3));
      assertNear(await game.getHero(), at(11, 4));
    });

    test('with painted coins, which are taken one by one', async () => {
      await game.skip(2, at(3, 1));
      assert.equal(await game.getStatus(), 'Coins: 1');
      const [left, taken] = await (await game.photograph(`${name}-coins`))(at(2, 1), at(3, 1));
      assert.notEqual(left, SKY);
      assert.equal(taken, SKY);
    });

    test('with a painted flag, whose message outlasts the next coin', async () => {
      await game.skip(2, at(17, 2));
      assert.equal(await game.getStatus(), 'You made it! Coins: 1');
      await game.skip(1, at(2, 1));
      assert.equal(await game.getStatus(), 'You made it! Coins: 2');
    });

    test('with a rectangle of the class coin', async () => {
      await game.skip(1, at(19, 0));
      assert.match(await game.getStatus(), /Coins: 3/);
    });

    test('with a hidden coin', async () => {
      const count = async () => Number((await game.getStatus()).match(/\d+/));
      const before = await count();
      await game.skip(0.05, at(22, 0));
      assert.equal(await count(), before + 1);
    });

    test('with a hole, through which the hero falls to the start', async () => {
      await game.skip(3, at(5, 11));
      await game.skip(1);
      assertNear(await game.getHero(), at(2, 11));
    });
  });

  describe('scrolls', () => {
    playEdited((level) => {
      level.addRows(30);
      level.paint(level.ground, 2, 15, GRASS, QUARTERS);
      level.paint(level.ground, 6, 40, QUARTERS);
      level.paint(level.addLayer({ name: 'Far', parallaxy: 0.5 }), 10, 7, QUARTERS);
    });

    test('down to the foot of a tall map', async () => {
      await game.skip(1);
      const look = await game.photograph(`${name}-foot`);
      assert.deepEqual(await look(...quarters(at(6, 10))), UPRIGHT);
    });

    test('up with the hero, and a layer with parallax by half as much', async () => {
      await game.skip(1, at(2, 14));
      const look = await game.photograph(`${name}-aloft`);
      // The hero, at y = 464, is in the middle of the view, so Tiled draws the far layer 232 pixels lower.
      assert.deepEqual(await look(...quarters([3 * 32 + 16, 224 + 32])), UPRIGHT);
      assert.deepEqual(await look(...quarters([10 * 32 + 16, 240 + 232 - (464 - 224)])), UPRIGHT);
    });
  });

  describe('on an infinite map above the origin', () => {
    playEdited((level) => {
      level.paint(level.ground, 3, 0, QUARTERS);
      level.makeInfinite(-32, -48);
    });

    test('keeps the ground', async () => {
      await game.skip(1);
      await game.skip(1);
      assertNear(await game.getHero(), at(2 - 32, 11 - 48));
    });

    test('follows the hero over the highest tile', async () => {
      await game.skip(1, at(3 - 32, -1 - 48));
      const look = await game.photograph(`${name}-infinite`);
      assert.deepEqual(await look(...quarters(at(3, 7))), UPRIGHT);
    });
  });

  describe('says on the page that the level', () => {
    const edited = (edit) => () => {
      const level = copy();
      edit(level);
      return { [file]: level };
    };
    for (const [what, getFiles, message] of [
      ['is missing', () => ({ [file]: null }), /level\.tm.: .*404/],
      ['is damaged', () => ({ [file]: String(copy()).slice(0, 900) }), /level\.tm.: .*damaged/],
      ['has no hero', edited((level) => level.removeHero()), /level\.tm. has no hero/],
      ['has two heroes', edited((level) => level.paint(level.first, 4, 4, HERO)), /has 2 heroes/],
      [
        'has a hero in the ground',
        edited((level) => (level.removeHero(), level.paint(level.first, 2, 12, HERO))),
        /hero starts inside something solid/,
      ],
      ['has lost an image', () => ({ 'tiles.png': null }), /tiles\.png: the file is missing/],
      [
        'has a property that is wrong',
        edited((level) => (level.ground.properties = [{ name: 'bodyType', value: '<b>soft</b>' }])),
        /layer 'Ground'.*bodyType.*<b>soft<\/b>/,
      ],
    ])
      test(what, async (t) => {
        const broken = await open(getFiles());
        t.after(() => broken.close());
        assert.match(await broken.getStatus(), message);
      });
  });
}
