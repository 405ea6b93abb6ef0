import * as Phaser from 'phaser';
import { findConfig } from './config.js';
import { CaromFactory } from './factory.js';
import { CaromWorld } from './world.js';

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- Phaser's types are a global namespace.
  namespace Phaser {
    interface Scene {
      /** carom's physics, in a scene that has `CaromPlugin`. */
      carom: CaromPlugin;
    }
  }
}

const { START, UPDATE, POST_UPDATE, SHUTDOWN, DESTROY } = Phaser.Scenes.Events;

/** `this.carom`. Each run of a scene has a world of its own, which is made when it is first used. */
export class CaromPlugin extends Phaser.Plugins.ScenePlugin {
  private run?: { world: CaromWorld; add: CaromFactory };

  /** Phaser calls this. */
  constructor(scene: Phaser.Scene, pluginManager: Phaser.Plugins.PluginManager, pluginKey: string) {
    super(scene, pluginManager, pluginKey);
    scene.carom = this;
    scene.sys.events.on(START, this.endRun, this).once(DESTROY, this.destroy, this);
  }

  /** The scene's world, in pixels with y down. */
  get world(): CaromWorld {
    return (this.run ?? this.beginRun()).world;
  }

  /** Makes sprites, bodies, constraints and colliders. */
  get add(): CaromFactory {
    return (this.run ?? this.beginRun()).add;
  }

  /** The seconds that are simulated in one second. Default: 1. */
  get timeScale(): number {
    return this.world.timeScale;
  }

  set timeScale(value: number) {
    this.world.timeScale = value;
  }

  /** Whether the bodies and joints are drawn over the scene. Default: false. */
  get debug(): boolean {
    return this.world.drawDebug;
  }

  set debug(value: boolean) {
    this.world.drawDebug = value;
  }

  /** Stops the simulation. The rest of the scene runs on. */
  pause(): this {
    this.world.pause();
    return this;
  }

  resume(): this {
    this.world.resume();
    return this;
  }

  /** The same as `world.setBounds`. */
  setBounds(...args: Parameters<CaromWorld['setBounds']>): this {
    this.world.setBounds(...args);
    return this;
  }

  /** The same as `world.convertTilemapLayer`. */
  convertTilemapLayer(
    ...args: Parameters<CaromWorld['convertTilemapLayer']>
  ): ReturnType<CaromWorld['convertTilemapLayer']> {
    return this.world.convertTilemapLayer(...args);
  }

  /** Phaser calls this as it destroys the scene. */
  override destroy(): void {
    this.endRun();
    super.destroy();
  }

  /** Its listeners come after those that Phaser adds as a scene starts, so a step sees the frame's tweens. */
  private beginRun(): { world: CaromWorld; add: CaromFactory } {
    const { scene } = this;
    if (!scene) throw new Error('The scene has been destroyed');
    const world = new CaromWorld(scene, findConfig(scene));
    this.listen('on');
    return (this.run = { world, add: new CaromFactory(world) });
  }

  private endRun(): void {
    if (!this.run) return;
    this.run.world.clearAll();
    this.run = undefined;
    this.listen('off');
  }

  private listen(method: 'on' | 'off'): void {
    const { events } = this.systems!;
    events[method](UPDATE, this.update, this);
    events[method](POST_UPDATE, this.draw, this);
    events[method](SHUTDOWN, this.endRun, this);
  }

  private update(_time: number, milliseconds: number): void {
    this.run?.world.runFrame(milliseconds / 1000);
  }

  private draw(): void {
    this.run?.world.drawFrame();
  }
}
