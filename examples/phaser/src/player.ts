import { Capsule, CharacterController, type Vec2Like, type World } from 'carom';
import type Phaser from 'phaser';

/** In pixels a second. */
const RUN_SPEED = 200;
const JUMP_SPEED = 560;

/** A character that the arrow keys move. */
export class Player {
  readonly controller: CharacterController;
  /** A character has no gravity of its own. With y down, a positive speed is a fall. */
  private fallSpeed = 0;

  constructor(
    world: World,
    position: Vec2Like,
    private readonly keys: Phaser.Types.Input.Keyboard.CursorKeys,
  ) {
    const shape = new Capsule({ length: 10, radius: 11 });
    this.controller = new CharacterController(world, { shape, position, maxSlope: Math.PI / 3 });
    world.on('beforeStep', () => this.step(world.timeStep, world.gravity[1]));
  }

  private step(seconds: number, gravity: number): void {
    const { left, right, up, down } = this.keys;
    const run = RUN_SPEED * (Number(right.isDown) - Number(left.isDown));
    this.fallSpeed += gravity * seconds;
    const move = this.controller.move([run * seconds, this.fallSpeed * seconds], {
      dropThrough: down.isDown,
    });
    const hitCeiling = move.hits.some(({ normal }) => normal[1] > 0.5);
    if (move.grounded) this.fallSpeed = up.isDown ? -JUMP_SPEED : 0;
    else if (hitCeiling) this.fallSpeed = Math.max(this.fallSpeed, 0);
  }
}
