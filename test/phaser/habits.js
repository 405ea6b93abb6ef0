// What a game that was written for Arcade or Matter does, and that could go wrong in silence.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear } from './near.js';

const NO_GRAVITY = { physics: { default: 'carom', carom: { gravity: false } } };

export function testHabits(game) {
  test("sets a group's options on members that come with a body", async () => {
    const places = await game.play(({ scene, run, entry }) => {
      class Shot extends entry.CaromSprite {}
      const { add } = scene.carom;
      const shots = add.group({ classType: Shot, allowGravity: false, velocityX: 200 });
      const shot = shots.create(0, 100, 'shot');
      const plank = add.image(400, 300, 'plank');
      add.group([plank], { immovable: true });
      const box = add.image(400, 200, 'box');
      run(1);
      return [shot.body.x, shot.body.y, plank.y, box.y];
    });
    assertNear(places, [200, 100, 300, 274]);
  });

  test("reads Arcade's other options of groups, several configs, and a group's velocity", async () => {
    const found = await game.play(({ scene, run }) => {
      const { add } = scene.carom;
      const config = { key: 'ball', bounceY: 0.5, mass: 3, velocityY: -40, angularVelocity: 2 };
      const balls = add.group([config, { key: 'box', repeat: 1 }]);
      const { body } = balls.getChildren()[2];
      const first = [body.restitution, body.mass, body.velocity.y, body.angularVelocity];
      const speeds = balls
        .setVelocityX(10, 5)
        .getChildren()
        .map((ball) => ball.body.velocity.x);
      const idle = add.group({ enable: false, allowRotation: false }).create(0, 0, 'box');
      let updates = 0;
      add.group({ runChildUpdate: true }).create(0, 0, 'box').update = () => updates++;
      run(0.5);
      return [...first, ...speeds, idle.y, Number(idle.body.fixedRotation), updates];
    });
    assertNear(found, [0.5, 3, -40, 2, 10, 15, 20, 0, 1, 30], 1e-6);
  });

  test('refuses at the call what a group or a circle cannot do', async () => {
    const [messages, objects] = await game.play(({ scene, refusal }) => {
      const { add } = scene.carom;
      const box = add.image(0, 0, 'box');
      const calls = [
        () => add.group({ key: 'ball', collideWorldBounds: true }),
        () => add.group({ key: 'ball', dragX: 50 }),
        () => add.group({ key: 'ball', velocityX: 'fast' }),
        () => add.group({}, { isStatik: true }),
        () => add.group([box, 'ball']),
        () => box.setCircle(10, 6, 6),
      ];
      return [calls.map(refusal), scene.children.length];
    });
    const causes = [/setBounds/, /dragX/, /velocityX/, /isStatik/, /'ball'/, /options must be an object/];
    causes.forEach((cause, i) => assert.match(messages[i], cause));
    assert.equal(objects, 1);
  });

  test('obeys the fields of bodies and of gravity that games assign', async () => {
    const found = await game.play(({ scene, run }) => {
      const { add, world } = scene.carom;
      const [fixed, firm, slowed, upright] = [0, 100, 200, 300].map((x) => add.image(x, 0, 'box').body);
      fixed.moves = false;
      firm.immovable = true;
      slowed.frictionAir = 0.02;
      upright.allowRotation = false;
      world.gravity.y = 200;
      slowed.setAllowGravity(false).setVelocityY(-100);
      upright.applyAngularImpulse(100);
      run(1);
      return [fixed.y, firm.y, slowed.velocity.y, upright.rotation, upright.y];
    });
    assertNear(found, [0, 0, -100 * 0.98 ** 60, 0, 100]);
  });

  test('blocks a character that is seen from above on all four sides', async () => {
    const sides = await game.play(({ scene, run }) => {
      const hero = scene.carom.setBounds(0, 0, 100, 100).add.character(50, 50, 'hero');
      // prettier-ignore
      return [[0, 100], [0, -100], [100, 0], [-100, 0]].map((velocity) => {
        hero.setVelocity(...velocity);
        run(1);
        return Object.keys(hero.body.blocked).filter((side) => hero.body.blocked[side]).join();
      });
    }, NO_GRAVITY);
    assert.deepEqual(sides, ['down', 'up', 'right', 'left']);
  });
}
