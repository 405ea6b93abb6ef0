import type { CaromCharacter } from 'carom/phaser';
import type { TiledObject } from 'carom/tiled';
import type Phaser from 'phaser';

/** In pixels a second. */
const RUN_SPEED = 200;
const JUMP_SPEED = 560;

/** A character that the arrow keys move. */
export class Player {
  /** It has no picture of its own: the scene draws whatever the map shows at the start. */
  readonly character: CaromCharacter;
  private readonly keys: Phaser.Types.Input.Keyboard.CursorKeys;

  constructor(
    scene: Phaser.Scene,
    private readonly spawn: TiledObject,
  ) {
    // A point has no size.
    const height = spawn.height || 32;
    const width = (Math.min(spawn.width || height, height) * 2) / 3;
    this.character = scene.carom.add.character(...spawn.center, '__DEFAULT', null, {
      shape: { type: 'capsule', width, height },
      maxSlope: Math.PI / 3,
    });
    this.character.body.userData = spawn;
    this.keys = scene.input.keyboard!.createCursorKeys();
  }

  /** Obeys the keys. */
  update(): void {
    const { character } = this;
    const { left, right, up, down } = this.keys;
    character.setVelocityX(RUN_SPEED * (Number(right.isDown) - Number(left.isDown)));
    if (up.isDown && character.body.blocked.down) character.setVelocityY(-JUMP_SPEED);
    if (down.isDown) character.dropThrough();
  }

  /** Puts it back at the start. */
  respawn(): void {
    this.character.setPosition(...this.spawn.center).setVelocity(0);
  }
}
