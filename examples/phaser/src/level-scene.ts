import type { Vec2 } from 'carom';
import type { CaromBody } from 'carom/phaser';
import type { TiledObject } from 'carom/tiled';
import Phaser from 'phaser';
import { addBodies, type Level } from './level';
import { addVisual } from './pictures';
import { Player } from './player';

export class LevelScene extends Phaser.Scene {
  private player!: Player;
  /** What can fall, apart from the hero. */
  private crates: CaromBody[] = [];
  private coins = 0;
  private hasWon = false;

  constructor(private readonly level: Level) {
    super('level');
  }

  /** Phaser calls this at each start of the scene, restarts included. */
  create(): void {
    const { map, images, spawn } = this.level;
    const { world, add } = this.carom;
    for (const [path, image] of images) if (!this.textures.exists(path)) this.textures.addCanvas(path, image);

    this.player = new Player(this, spawn);
    const hero = this.player.character;
    const bodies = addBodies(world, map, spawn) as CaromBody[];
    const view: Vec2 = [this.scale.width, this.scale.height];
    for (const visual of map.getVisuals(images, { bodies: [...bodies, hero.body], view })) {
      const container = addVisual(this, visual);
      if (visual.source === spawn) this.follow(container);
      // From here on the container follows the body, and destroying it removes the body.
      else if (visual.body) add.existing(container, visual.body as CaromBody);
    }

    // What is hidden has a body, and no container. A callback is then given the body.
    const [coins, flags] = ['coin', 'flag'].map((name) =>
      bodies.filter(({ userData }) => (userData as TiledObject).className === name),
    );
    this.crates = bodies.filter(({ type }) => type === 'dynamic');
    add.overlap(hero, coins, (_hero, coin) => {
      coin.destroy();
      this.report(this.coins + 1, this.hasWon);
    });
    add.overlap(hero, flags, () => this.hasWon || this.report(this.coins, true));
    this.report(0, false);

    // For a look from the browser's console.
    Object.assign(window, { level: { scene: this, world, hero: hero.controller } });
  }

  update(): void {
    const abyss = this.level.map.bounds.max[1] + this.scale.height / 2;
    if (this.player.character.y > abyss) this.player.respawn();
    for (const crate of this.crates)
      if (!crate.removed && crate.y > abyss) (crate.gameObject ?? crate).destroy();
    this.player.update();
  }

  /** Keeps the hero's picture with the character, and the camera on both. */
  private follow(picture: Phaser.GameObjects.Container): void {
    const {
      bounds: { min, max },
      infinite,
    } = this.level.map;
    const { character } = this.player;
    // An infinite map's bounds end at its highest tile, and the hero can stand on that.
    const top = min[1] - (infinite ? this.scale.height / 2 : 0);
    this.cameras.main.setBounds(min[0], top, max[0] - min[0], max[1] - top).startFollow(character, true);
    const place = (): unknown => picture.copyPosition(character);
    this.events.on('prerender', place).once('shutdown', () => this.events.off('prerender', place));
  }

  private report(coins: number, hasWon: boolean): void {
    this.coins = coins;
    this.hasWon = hasWon;
    document.getElementById('status')!.textContent = `${hasWon ? 'You made it! ' : ''}Coins: ${coins}`;
  }
}
