import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear } from './near.js';

export function testScene(game) {
  test("installs as a scene plug-in, and puts the scene's config over the game's", async () => {
    const result = await game.page.evaluate(async () => {
      const { scene, run } = await globalThis.boot({
        plugins: { scene: [{ key: 'CaromPlugin', plugin: globalThis.entry.CaromPlugin, mapping: 'carom' }] },
        physics: { carom: { gravity: { y: 5 }, setBounds: { height: 200 } } },
        scene: { physics: { carom: { gravity: { y: 300 } } } },
      });
      const box = scene.carom.add.image(100, 100, 'box');
      run(2);
      return [...scene.carom.world.gravity, box.y];
    });
    assertNear(result, [0, 300, 184]);
  });

  test('pauses, resumes and scales time', async () => {
    const distances = await game.play(({ scene, run }) => {
      const box = scene.carom.add.image(0, 0, 'box').setAllowGravity(false).setVelocityX(100);
      run(0.1);
      const changes = [
        () => scene.carom.pause(),
        () => scene.carom.resume(),
        () => (scene.carom.timeScale = 0.25),
        () => scene.scene.pause(),
        () => scene.scene.resume(),
      ];
      return changes.map((change) => {
        const { x } = box;
        change();
        run(1);
        return box.x - x;
      });
    });
    assertNear(distances, [0, 100, 25, 0, 25], 1e-3);
  });

  test('runs no more steps of a long frame once a callback has paused', async () => {
    const calls = await game.play(({ scene, run }) => {
      const { add } = scene.carom;
      let calls = 0;
      add.overlap(add.image(0, 0, 'box'), add.image(0, 0, 'box'), () => (calls++, scene.carom.pause()));
      run(1, { rate: 10 });
      return calls;
    });
    assert.equal(calls, 1);
  });

  test('draws bodies while debug is on', async () => {
    const isDrawn = await game.play(({ scene, draw }) => {
      scene.carom.add.rectangle(100, 100, 50, 50, { isStatic: true });
      return [false, true, false].map((debug) => {
        scene.carom.debug = debug;
        draw();
        return scene.game.context.getImageData(100, 100, 1, 1).data[0] !== 0x11;
      });
    });
    assert.deepEqual(isDrawn, [false, true, false]);
  });

  test('leaves nothing of a destroyed object or layer, or of a stopped scene', async () => {
    const counts = await game.play(({ scene, run, makeLayer }) => {
      const { add, world } = scene.carom;
      const objects = [add.sprite(20, 0, 'box'), add.character(60, 0, 'hero'), makeLayer(['   ', '###'])];
      add.worldConstraint(objects[0], 10);
      add.collider(objects[0], objects[2], () => objects.forEach((object) => object.destroy()));
      add.image(500, 0, 'box');
      objects[0].setPosition(20, 16);
      world.joints[0].length = 30;
      run(1);
      const counts = [world.stats.colliders, world.joints.length, world.characters.length];
      scene.scene.stop();
      run(0.1);
      return [...counts, world.bodies.length];
    });
    assert.deepEqual(counts, [1, 0, 0, 0]);
  });

  test('restarts 100 times with no growth', async () => {
    await game.play(({ scene, run, makeLayer }) => {
      const worlds = [];
      let hits = 0;
      scene.create = () => {
        const { add, world } = scene.carom.setBounds();
        worlds.push(new WeakRef(world));
        scene.carom.debug = true;
        const layer = makeLayer(['        ', '        ', '########']);
        const boxes = add.group({ key: 'box', repeat: 19, setXY: { x: 20, y: 47, stepX: 35 } });
        add.overlap(add.character(20, 40, 'hero'), boxes, () => {});
        add.collider(boxes, layer, () => hits++);
        add.mouseSpring();
        world.on('collisionstart', () => {});
      };
      const countListeners = (emitter) =>
        emitter.eventNames().reduce((sum, name) => sum + emitter.listenerCount(name), 0);
      globalThis.restart = (times) => {
        for (let i = 0; i < times; i++) {
          hits = 0;
          scene.scene.restart();
          run(0.1);
        }
      };
      globalThis.look = () => ({
        hits,
        bodies: scene.carom.world.bodies.length,
        objects: scene.children.length,
        listeners: [scene.events, scene.input, scene.game.events, scene.anims].map(countListeners),
        worlds: worlds.filter((world) => world.deref()).length,
      });
    });
    const session = await game.page.context().newCDPSession(game.page);
    const measure = async (times) => {
      await game.page.evaluate(`restart(${times})`);
      for (let i = 0; i < 2; i++) await session.send('HeapProfiler.collectGarbage');
      return [await game.page.evaluate('look()'), (await session.send('Runtime.getHeapUsage')).usedSize];
    };
    const [before, heapBefore] = await measure(30);
    const [after, heapAfter] = await measure(100);
    assert.deepEqual(after, before);
    assert.ok(before.hits > 0 && before.worlds === 1, JSON.stringify(before));
    // Compiled code still grows a little.
    assert.ok(heapAfter - heapBefore < 1e6, `The heap grew by ${heapAfter - heapBefore} bytes.`);
  });
}
