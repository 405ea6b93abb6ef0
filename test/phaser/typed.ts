// A game in TypeScript. Were the types missing or `any`, an expected error would not come, which is an error itself.
import { Circle } from 'carom';
import { CaromPlugin, caromPhysics, CaromSprite } from 'carom/phaser';
import * as Phaser from 'phaser';

class Shot extends CaromSprite {
  constructor(scene: Phaser.Scene, x: number, y: number) {
    super(scene, x, y, 'shot', null, { bullet: true, shape: new Circle({ radius: 2 }) });
  }
}

class Level extends Phaser.Scene {
  create(): void {
    const layer = this.make.tilemap({ key: 'map' }).createLayer('ground', 'tiles')!;
    const ground = this.carom.setBounds().convertTilemapLayer(layer, { friction: 1 });
    const hero = this.carom.add.character(0, 0, 'hero', 0, { shape: 'capsule', maxSlope: 1 });
    const crate = this.carom.add.image(0, 0, 'box').setScale(2).setBounce(0.5).setAlpha(0.5).setMass(3);
    const sign = this.carom.add
      .existing(this.add.text(0, 0, 'Hi'))
      .setFixedRotation()
      .setText('Ho');
    const shots = this.carom.add.group({ classType: Shot, maxSize: 9, velocityX: 300 }).setVelocityY(0);
    this.carom.world.gravity.y = 0;
    this.cameras.main.startFollow(hero);
    this.add.container(0, 0, [crate, sign]);
    if (hero.body.blocked.down && crate.body.velocity.x > crate.body.velocity[1]) hero.dropThrough();

    this.carom.add.overlap(hero, shots, (_, shot) => shot.disableBody(true, true));
    this.carom.add.collider(shots, layer, (shot: Shot, tile: Phaser.Tilemaps.Tile) =>
      shot.setData('x', tile.x),
    );
    this.carom.world.on('collisionstart', (event, a) => event.pairs[0].bodyB.label === a.gameObject?.name);
    this.carom.world.on('contactBegin', ({ speed }) => speed.toFixed());
    this.carom.world.createJoint({ type: 'revolute', bodyA: ground, bodyB: crate.body }).angle.toFixed();

    // @ts-expect-error A speed is a number.
    crate.setVelocity('fast');
    // @ts-expect-error There is no such option.
    this.carom.add.sprite(0, 0, 'box', 0, { isStatik: true });
    // @ts-expect-error Only Matter's bodies have this.
    crate.body.vertices.map(String);
  }
}

new Phaser.Game({ scene: Level, physics: { default: 'carom' } });
new Phaser.Game({ scene: Level, physics: caromPhysics({ gravity: { y: 300 }, debug: true }) });
new Phaser.Game({
  scene: Level,
  plugins: { scene: [{ key: 'carom', plugin: CaromPlugin, mapping: 'carom' }] },
});
// @ts-expect-error There is no such option.
caromPhysics({ gravty: 1 });
