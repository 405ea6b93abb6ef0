import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear } from './near.js';

export function testMaking(game) {
  test('takes a shape from the frame, from options and from PhysicsEditor, with the mass that Matter gives', async () => {
    const { ours, matters, rests } = await game.play(
      ({ scene, run }) => {
        const wedge = [
          { x: 0, y: 0 },
          { x: 90, y: 60 },
          { x: 0, y: 60 },
        ];
        const cases = [
          ['box', {}],
          ['ball', { shape: 'circle' }],
          ['box', { shape: { type: 'polygon', sides: 6, radius: 20 }, density: 0.004 }],
          ['box', { shape: { type: 'trapezoid', slope: 0.4 } }],
          ['wedge', { shape: { type: 'fromVerts', verts: '0 0 90 60 0 60' } }],
          [
            'wedge',
            { shape: { type: 'fromPhysicsEditor', label: 'wedge', fixtures: [{ vertices: [wedge] }] } },
          ],
        ];
        const make = ({ add }) =>
          cases.map(([key, options], i) =>
            add.sprite(80 + 120 * i, 300, key, null, structuredClone(options)),
          );
        const [sprites, others] = [make(scene.carom), make(scene.matter)];
        const matters = others.map(({ body }) => body.mass);
        for (const other of others) other.destroy();
        scene.carom.setBounds().debug = true;
        run(2);
        return {
          ours: sprites.map(({ body }) => body.mass),
          matters,
          rests: sprites.map((sprite) => sprite.getBounds().bottom),
        };
      },
      { physics: { default: 'carom' }, scene: { physics: { matter: {} } } },
    );
    await game.photograph('shapes');
    // Matter's circle is a polygon inside the true one.
    assertNear(
      ours.map((mass, i) => mass / matters[i]),
      [1, 1.07, 1, 1, 1, 1],
      0.05,
    );
    assertNear(
      [0, 1, 4, 5].map((i) => rests[i]),
      [480, 480, 480, 480],
    );
  });

  test('gives a body to an object of any class and origin, and keeps the methods of its class', async () => {
    const result = await game.play(({ scene, run, Phaser }) => {
      class Ship extends Phaser.GameObjects.Sprite {
        thrust() {
          return 'its own';
        }
      }
      const { add } = scene.carom.setBounds();
      const ship = add.existing(scene.add.existing(new Ship(scene, 400, 0, 'box')));
      const objects = [
        add.existing(scene.add.rectangle(100, 100, 50, 30).setOrigin(0)),
        add.gameObject(scene.add.container(200, 100).setSize(40, 40)),
        add.gameObject(scene.add.graphics(), add.circle(300, 100, 15)),
        add.existing(scene.add.zone(500, 100, 10, 10), true),
        ship,
      ];
      run(2);
      return { ys: objects.map(({ y }) => y), isShip: ship instanceof Ship, thrust: ship.thrust() };
    });
    assertNear(result.ys, [450, 460, 465, 100, 464]);
    assert.deepEqual([result.isShip, result.thrust], [true, 'its own']);
  });

  test('replaces a shape, and keeps the motion, the material and the scale', async () => {
    const result = await game.play(({ scene }) => {
      const box = scene.carom.add.image(100, 100, 'box').setBounce(0.5).setVelocity(7, 8).setScale(2);
      const { body } = box.setCircle(10, { label: 'round' });
      const { min, max } = body.colliders[0].getShape().getAABB();
      return [body.colliders.length, body.restitution, ...body.velocity, body.label, ...min, ...max];
    });
    assert.deepEqual(result, [1, 0.5, 7, 8, 'round', 80, 80, 120, 120]);
  });

  test('drops a character alike with mass and without, unless it ignores gravity', async () => {
    const ys = await game.play(({ scene, run }) => {
      const make = (x, options) => scene.carom.add.character(x, 0, 'hero', null, options);
      const heroes = [
        make(0),
        make(50, { mass: 5 }),
        make(100).setMass(5),
        make(150, { ignoreGravity: true }),
      ];
      run(1);
      return heroes.map(({ body }) => body.y);
    });
    // The sum of 60 steps, each at the speed of its end.
    assertNear(ys, [508.3, 508.3, 508.3, 0]);
  });

  test('replaces the bounds, and leaves a side open', async () => {
    const ys = await game.play(({ scene, run }) => {
      const box = scene.carom.setBounds().setBounds(0, 0, 400, 200).add.image(100, 100, 'box');
      run(1);
      const held = box.y;
      scene.carom.world.setBounds(0, 0, 400, 200, 64, true, true, true, false);
      run(1);
      return [held, box.y - held];
    });
    assertNear(ys[0], 184);
    assertNear(ys[1], 500, 20);
  });

  test('merges tiles, and a box slides over all their joins', async () => {
    const result = await game.play(({ scene, run, makeLayer }) => {
      const layer = makeLayer([' '.repeat(100), '#B'.repeat(50), '#'.repeat(100)]).setPosition(0, 100);
      const { colliders } = scene.carom.convertTilemapLayer(layer);
      const box = scene.carom.add.image(20, 116, 'box').setFriction(0).setVelocityX(1000);
      run(3);
      return { count: colliders.length, motion: [box.y, box.angle, box.body.velocity.x] };
    });
    assert.equal(result.count, 4);
    assertNear(result.motion, [116, 0, 1000]);
  });

  test('follows the slopes, flips, scale and edits of a layer', async () => {
    const heights = await game.play(({ scene, run, makeLayer }) => {
      const layer = makeLayer(['/#\\ ', '####']).setScale(2).setPosition(100, 100);
      scene.carom.convertTilemapLayer(layer);
      const measure = () =>
        [116, 196, 244, 324].map((x) => scene.carom.world.castRay([x, 0], [0, 1], 999).distance);
      const before = measure();
      layer.tilemap.removeTileAt(1, 0);
      layer.putTileAt(1, 3, 0);
      run(1 / 60);
      return [before, measure()];
    });
    assertNear(
      heights,
      [
        [148, 100, 116, 164],
        [148, 164, 116, 100],
      ],
      1e-6,
    );
  });

  test('hangs bodies on rods, hinges and springs as Matter does', async () => {
    const [ours, matters] = await game.play(
      ({ scene, run }) => {
        const build = ({ add }) => {
          const hook = add.rectangle(100, 50, 10, 10, { isStatic: true });
          const bobs = [100, 300, 500].map((x) => add.circle(x, 100, 10, { frictionAir: 0.1 }));
          add.constraint(hook, bobs[0], 120);
          add.worldConstraint(bobs[1], 0, 1, { pointA: { x: 300, y: 50 }, pointB: { x: 0, y: -30 } });
          add.worldConstraint(bobs[2], 50, 0.002, { pointA: { x: 500, y: 50 } });
          return bobs;
        };
        const both = [build(scene.carom), build(scene.matter)];
        run(5);
        return both.map((bobs) => bobs.map(({ position }) => position.y));
      },
      { scene: { physics: { matter: {} } } },
    );
    assertNear(ours, matters, 2);
  });

  test('drags a body with the mouse, through a camera that has scrolled', async () => {
    await game.play(({ scene, run, draw }) => {
      scene.cameras.main.setScroll(1000, 0);
      scene.carom.world.disableGravity();
      scene.carom.add.mouseSpring({ length: 1, stiffness: 0.6 });
      const box = scene.carom.add.image(1100, 100, 'box');
      draw();
      globalThis.look = () => (run(1), [box.x, box.y, scene.carom.world.joints.length]);
    });
    const { mouse } = game.page;
    await mouse.move(100, 100);
    await mouse.down();
    await mouse.move(400, 300);
    assertNear(await game.page.evaluate('look()'), [1400, 300, 1]);
    await mouse.up();
    await mouse.move(100, 100);
    assertNear(await game.page.evaluate('look()'), [1400, 300, 0]);
  });

  test('refuses bad arguments, and makes nothing', async () => {
    const { messages, left } = await game.play(({ scene, refusal }) => {
      const { add, world } = scene.carom;
      const messages = [
        () => add.sprite(0, 0, 'box', null, { isStatik: true }),
        () => add.sprite(NaN, 0, 'box'),
        () => add.image(0, 0, 'box', null, { shape: 'blob' }),
        () => add.character(0, 0, 'hero', null, { maxSlope: 'steep' }),
        () => add.existing({}),
        () => add.collider('hero'),
        () => add.overlap([], [], 'callback'),
        () => scene.carom.convertTilemapLayer(null),
        () => scene.carom.setBounds(0, 0, -5),
        () => (scene.carom.timeScale = -1),
      ].map(refusal);
      return { messages, left: [world.bodies.length, scene.children.length] };
    });
    const names = [
      'isStatik',
      'x must',
      'blob',
      'maxSlope',
      'gameObject',
      'a must',
      'callback',
      'layer',
      'width',
      'timeScale',
    ];
    names.forEach((name, i) => assert.ok(messages[i].includes(name), messages[i]));
    assert.deepEqual(left, [0, 0]);
  });
}
