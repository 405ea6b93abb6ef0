import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear } from './near.js';

const NO_GRAVITY = { physics: { default: 'carom', carom: { gravity: false } } };

export function testEvents(game) {
  test('calls a collider in each step of a touch, in the order of its targets, until it is destroyed', async () => {
    const result = await game.play(({ scene, run }) => {
      const { add } = scene.carom;
      const floors = add.staticGroup();
      floors.create(100, 100, 'plank').setName('floor');
      const box = add.image(100, 74, 'box').setName('box');
      run(2);
      const calls = [];
      const collider = add.collider(
        box,
        floors,
        function (a, b) {
          calls.push([this.name, a.name, b.name].join());
        },
        null,
        { name: 'context' },
      );
      run(0.5);
      collider.destroy();
      run(0.5);
      return { count: calls.length, calls: [...new Set(calls)], isOnFloor: box.body.onFloor() };
    });
    assertNear(result.count, 30, 1);
    assert.deepEqual([result.calls, result.isOnFloor], [['context,box,floor'], true]);
  });

  test('calls a collider once for a bounce within a group', async () => {
    const count = await game.play(({ scene, run }) => {
      const balls = scene.carom.add.group({}, { shape: 'circle', restitution: 1 });
      let count = 0;
      scene.carom.add.collider(balls, balls, () => count++);
      balls.create(0, 0, 'ball').setVelocityX(310);
      balls.create(100, 0, 'ball');
      run(1);
      return count;
    }, NO_GRAVITY);
    assert.equal(count, 1);
  });

  test('lets an overlap pass, solid or not, and misses no fast crossing', async () => {
    const result = await game.play(
      ({ scene, run }) =>
        [
          [60, false],
          [60, true],
          [30_000, false],
          [30_000, true],
        ].map(([speed, isSensor], i) => {
          const shot = scene.carom.add.image(0, 100 * i, 'shot').setVelocityX(speed);
          const box = scene.carom.add.image(50, 100 * i, 'box', null, { isSensor });
          let count = 0;
          scene.carom.add.overlap(shot, [box], () => count++);
          run(2);
          return [count, shot.body.velocity.x - speed, box.x];
        }),
      NO_GRAVITY,
    );
    // The two overlap for 32 + 4 pixels.
    assertNear(result.slice(0, 2), [36, 0, 50, 36, 0, 50], 1);
    assert.deepEqual(result.slice(2).flat(), [1, 0, 50, 1, 0, 50]);
  });

  test('spends a bullet on the first thing in its way, whatever the order of making', async () => {
    const hits = await game.play(({ scene, run }) => {
      const { add } = scene.carom;
      const wall = add.rectangle(400, 0, 10, 100, { isStatic: true });
      const boxes = [300, 100, 200, 450].map((x) => add.image(x, 0, 'box'));
      const shot = add.image(0, 0, 'shot').setVelocityX(30_000);
      const hits = [];
      const spend = (_, { x }) => (hits.push(x), shot.destroy());
      add.collider(shot, wall, spend);
      add.overlap(shot, boxes, spend);
      run(0.1);
      return hits;
    }, NO_GRAVITY);
    assert.deepEqual(hits, [100]);
  });

  test("obeys a process callback, beside the game's own shouldCollide", async () => {
    const fallen = await game.play(({ scene, run }) => {
      const floor = scene.carom.add.image(100, 100, 'plank').setStatic(true);
      const boxes = [30, 100, 170].map((x) => scene.carom.add.image(x, 50, 'box'));
      scene.carom.add.collider(boxes, floor, null, (box) => box !== boxes[0]);
      scene.carom.world.shouldCollide = (_, b) => b.body !== boxes[1].body;
      run(1);
      return boxes.map(({ y }) => y > 100);
    });
    assert.deepEqual(fallen, [true, true, false]);
  });

  test('names the tiles that are hit or overlapped, and lets a callback break one', async () => {
    const result = await game.play(({ scene, run, makeLayer }) => {
      const layer = makeLayer(['    ', ' ~~ ', 'BBBB', '    ', '####']);
      const ball = scene.carom.add.image(80, 0, 'ball');
      const [hit, crossed] = [new Set(), new Set()];
      scene.carom.add.collider(ball, layer, (_, { x, y, index }) => {
        hit.add([x, y].join());
        if (index === 2) layer.removeTileAt(x, y);
      });
      scene.carom.add.overlap(
        layer,
        ball,
        ({ x, y }) => crossed.add([x, y].join()),
        ({ index }) => index === 5,
      );
      run(2);
      return { hit: [...hit], crossed: [...crossed], y: Math.round(ball.y) };
    });
    assert.deepEqual(result, { hit: ['2,2', '2,4'], crossed: ['2,1'], y: 118 });
  });

  test("runs one program of Matter's on both engines, with the same events", async () => {
    const [ours, matters] = await game.play(
      ({ scene, run }) => {
        const build = ({ add, world }) => {
          const log = [];
          const names = ({ bodyA, bodyB }) => [bodyA.label, bodyB.label].sort().join(' ');
          const ghosts = world.nextCategory();
          const floor = add.rectangle(100, 400, 200, 20, { isStatic: true, label: 'floor' });
          add.rectangle(100, 300, 200, 20, {
            isStatic: true,
            label: 'veil',
            collisionFilter: { category: ghosts },
          });
          add.circle(100, 100, 10, { isStatic: true, isSensor: true, label: 'gate' });
          add.image(100, 200, 'ball', null, { isStatic: true, isSensor: true, label: 'coin' });
          const box = add.sprite(100, 0, 'box', null, { label: 'box' }).setCollidesWith([1]);
          world.on('collisionstart', (event) => {
            for (const pair of event.pairs) {
              log.push(`start ${names(pair)}`);
              if (pair.bodyA.label === 'coin') pair.bodyA.gameObject.destroy();
              if (pair.bodyA === floor) log.push(`normal ${Math.round(pair.collision.normal.y)}`);
            }
          });
          world.once('collisionend', (_, bodyA, bodyB) => log.push(`end ${names({ bodyA, bodyB })}`));
          box.setOnCollideWith(floor, (other) => log.push(`with ${other.label}`));
          box.setOnCollideActive((pair) => pair.isSensor || log.push('rests'));
          return log;
        };
        const logs = [build(scene.carom), build(scene.matter)];
        run(2);
        return logs.map((log) => [...new Set(log)].sort());
      },
      { scene: { physics: { matter: {} } } },
    );
    assert.equal(ours.length, 7);
    assert.deepEqual(ours, matters);
  });
}
