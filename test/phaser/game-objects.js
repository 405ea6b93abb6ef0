import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear } from './near.js';

const NO_GRAVITY = { physics: { default: 'carom', carom: { gravity: false } } };

export function testGameObjects(game) {
  test('takes velocities in pixels a second, and draws even moves at 144 frames a second', async () => {
    const { moves, velocity } = await game.play(({ scene, run }) => {
      const box = scene.carom.add.sprite(0, 0, 'box').setVelocity(1, 2).setVelocityX(144).setVelocityY(5);
      box.body.velocity.y = -288;
      run(0.25, { rate: 144 });
      const moves = [];
      let [x, y] = [box.x, box.y];
      run(0.1, { rate: 144, each: () => (moves.push([box.x - x, box.y - y]), ({ x, y } = box)) });
      return { moves, velocity: box.getVelocity() };
    }, NO_GRAVITY);
    assert.deepEqual(velocity, { x: 144, y: -288 });
    for (const move of moves) assertNear(move, [1, -2], 1e-3);
  });

  test('bounces, slides, floats and stands as its setters say', async () => {
    const result = await game.play(({ scene, run }) => {
      const { add } = scene.carom.setBounds();
      const ball = add.image(50, 70, 'ball').setCircle().setBounce(0.5);
      const slider = add.image(100, 464, 'box').setFriction(0.15).setVelocityX(300);
      const others = [
        add.image(400, 100, 'box').setStatic(true),
        add.image(500, 100, 'box').setAllowGravity(false),
        add.image(600, 100, 'box').setStatic(true).setStatic(false),
        add.image(700, 100, 'box').setAngle(30).setFixedRotation(),
      ];
      const ghost = add.image(760, 100, 'box').setSensor(true);
      run(1);
      let peak = Infinity;
      run(1, { each: () => (peak = Math.min(peak, ball.y)) });
      return {
        peak,
        slid: slider.x - 100,
        ys: others.map(({ y }) => y),
        angle: others[3].angle,
        ghost: ghost.y,
      };
    });
    // A quarter of the drop; and v² / 2μg, where the floor's 0.6 mixes to 0.3.
    assertNear([result.peak, result.slid], [470 - 400 / 4, 150], 3);
    assertNear([...result.ys, result.angle], [100, 100, 464, 480 - 8 * (1 + Math.sqrt(3)), 30]);
    assert.ok(result.ghost > 1000);
  });

  test('is off the floor from the first step of a jump', async () => {
    const floors = await game.play(({ scene, run }) => {
      const box = scene.carom.setBounds().add.sprite(100, 464, 'box', null, { inertia: Infinity });
      run(0.3);
      const before = box.body.blocked.down;
      box.setVelocityY(-300).world.step();
      return [before, box.body.blocked.down];
    });
    assert.deepEqual(floors, [true, false]);
  });

  test('shares momentum by mass, also at the speed of a bullet', async () => {
    const speeds = await game.play(({ scene, run }) => {
      const shot = scene.carom.add
        .image(0, 0, 'shot')
        .setMass(1)
        .setBullet(true)
        .setBounce(1)
        .setVelocityX(30_000);
      const box = scene.carom.add.image(777, 0, 'box').setMass(3);
      run(0.1);
      return [shot.body.velocity.x, box.body.velocity.x];
    }, NO_GRAVITY);
    assertNear(speeds, [-15_000, 15_000], 5);
  });

  test('gives the same push at any frame rate', async () => {
    const speeds = await game.play(
      ({ scene, run }) =>
        [30, 60, 144].map((rate) => {
          const box = scene.carom.add
            .image(0, 10 * rate, 'box')
            .setMass(2)
            .setAngle(90);
          run(1, { rate, each: () => box.thrust(100) });
          return box.body.velocity.y;
        }),
      NO_GRAVITY,
    );
    assertNear(speeds, [50, 50, 50], 1e-3);
  });

  test('takes a new position, and loses no motion to a nudge in each frame', async () => {
    const result = await game.play(({ scene, run }) => {
      const box = scene.carom.add.image(0, 0, 'box').setPosition(300, 200);
      const isFound = scene.carom.world.queryPoint([300, 200]).length;
      box.x = 500;
      run(0.1);
      const placed = [box.body.x, box.body.y];
      box.setVelocityY(120);
      run(1, { each: () => (box.y += 1) });
      return { exact: [isFound, ...placed], y: box.y };
    }, NO_GRAVITY);
    assert.deepEqual(result.exact, [1, 500, 200]);
    assertNear(result.y, 380, 5);
  });

  for (const rate of [30, 60, 144]) {
    test(`carries riders on a tweened platform at ${rate} frames a second, but not on one that leaps`, async () => {
      const result = await game.play(`({ scene, run }) => (${ride})(scene, run, ${rate})`);
      assertNear(result.platform, [500, 200, 500, 200], 1e-3);
      assertNear(result.riders, [450, 174, 550, 175], 2);
      assertNear(result.afterLeap, [450, 550], 2);
    });
  }

  test('holds a dynamic body to its tween against gravity', async () => {
    const y = await game.play(({ scene, run }) => {
      const box = scene.carom.add.image(0, 400, 'box');
      scene.tweens.add({ targets: box, y: 0, duration: 4000 });
      run(3);
      return box.y;
    });
    assertNear(y, 100, 3);
  });

  test('keeps the body on the picture under any scale, flip, origin and angle', async () => {
    const { wrong, solid } = await game.play(({ scene, run, draw }) => {
      const shape = {
        type: 'fromVertices',
        verts: [
          [0, 0],
          [90, 60],
          [0, 60],
        ],
      };
      const changes = [
        (wedge) => wedge,
        (wedge) => wedge.setFlipX(true),
        (wedge) => wedge.setScale(0.7, 1.5).setFlipY(true),
        (wedge) => wedge.setOrigin(0, 1).setFlip(true, true).setAngle(20),
        (wedge) => Object.assign(wedge, { scaleX: -1.2, angle: 100 }),
        (wedge) => scene.tweens.add({ targets: wedge.setScale(0), scale: 1.3, duration: 100 }),
        (wedge) => wedge.setScale(3).setFlipX(true).setDisplaySize(45, 90).setFlipX(false),
        (wedge) => wedge.setOrigin(1, 0).setScale(1, -1).toggleFlipX(),
      ];
      changes.forEach((change, i) =>
        change(
          scene.carom.add.image(100 + 200 * (i % 4), 120 + 240 * (i >> 2), 'wedge', null, {
            shape,
            isStatic: true,
          }),
        ),
      );
      run(0.5);
      draw();
      const { data } = scene.game.context.getImageData(0, 0, 800, 480);
      let [wrong, solid] = [0, 0];
      for (let i = 0; i < 800 * 480; i += 7) {
        const point = [(i % 800) + 0.5, Math.floor(i / 800) + 0.5];
        const isSolid = scene.carom.world.queryPoint(point).length > 0;
        solid += isSolid;
        wrong += isSolid !== data[4 * i] > 127;
      }
      scene.carom.debug = true;
      return { wrong, solid };
    });
    await game.photograph('scales');
    assert.ok(solid > 3000 && wrong < solid / 100, `${wrong} of ${solid} pixels are wrong.`);
  });

  test('scales a collider that was added later, and the anchor of a joint', async () => {
    const places = await game.play(({ scene, carom }) => {
      const box = scene.carom.add.image(100, 100, 'box');
      const foot = box.body.addCollider(new carom.Circle({ radius: 2, position: [10, 16] }), {
        sensor: true,
      });
      const joint = scene.carom.add.worldConstraint(box, 50, 1, { pointB: { x: 16 } });
      box.setScale(2).setFlipX(true);
      return [foot.getShape().position, joint.anchorB];
    });
    assertNear(places, [80, 132, 68, 100], 1e-9);
  });

  test('keeps a circle round, and inside a picture that is squashed', async () => {
    const box = await game.play(({ scene }) => {
      const ball = scene.carom.add.image(0, 0, 'ball').setScale(3, 2).setCircle();
      return ball.body.colliders[0].getShape().getAABB();
    });
    assertNear([box.min, box.max], [-20, -20, 20, 20], 1e-9);
  });
}

function ride(scene, run, rate) {
  const platform = scene.carom.add.image(200, 300, 'plank').setStatic(true);
  const riders = [scene.carom.add.image(150, 274, 'box'), scene.carom.add.character(250, 275, 'hero')];
  run(1, { rate });
  scene.tweens.add({ targets: platform, x: 500, y: 200, duration: 3000, ease: 'Sine.easeInOut' });
  run(3.5, { rate });
  const result = {
    platform: [platform.x, platform.y, platform.body.x, platform.body.y],
    riders: riders.map(({ x, y }) => [x, y]),
  };
  platform.x += 20;
  run(0.5, { rate });
  return { ...result, afterLeap: riders.map(({ x }) => x) };
}
