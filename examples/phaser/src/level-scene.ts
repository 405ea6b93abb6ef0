import { type Body, World } from 'carom';
import { loadTiledMap, type TiledMap, type TiledObject } from 'carom/tiled';
import Phaser from 'phaser';
import { Player } from './player';

export class LevelScene extends Phaser.Scene {
  /** In the map's pixels, with y down. */
  private world!: World;
  private sprites!: Map<Body, Phaser.GameObjects.Image>;
  private coins!: number;

  /** Phaser calls this at each start of the scene, restarts included. */
  init(): void {
    this.world = new World({ unitsPerMeter: 32, gravity: [0, 1400] });
    this.sprites = new Map();
    this.coins = 0;
  }

  preload(): void {
    this.load.tilemapTiledJSON('level', 'level.tmj');
    this.load.spritesheet('tiles', 'tiles.png', { frameWidth: 32, frameHeight: 32 });
  }

  create(): void {
    // Phaser draws the tile layers, and carom reads the same file from Phaser's cache.
    const tilemap = this.make.tilemap({ key: 'level' });
    const tileset = tilemap.addTilesetImage('tiles')!;
    for (const name of tilemap.getTileLayerNames()) tilemap.createLayer(name, tileset);
    this.cameras.main.setBounds(0, 0, tilemap.widthInPixels, tilemap.heightInPixels);
    void loadTiledMap('level.tmj', { read: () => this.cache.tilemap.get('level').data }).then((map) =>
      this.populate(map),
    );
  }

  /** All the glue: the world catches up with the clock, and each sprite follows its body. */
  update(_time: number, milliseconds: number): void {
    this.world.advance(milliseconds / 1000);
    for (const [body, sprite] of this.sprites) {
      const { position, rotation } = body.getInterpolatedTransform();
      sprite.setPosition(...position).setRotation(rotation);
    }
  }

  private populate(map: TiledMap): void {
    const { world, sprites } = this;
    const spawn = map.objects.find(({ className }) => className === 'hero')!;
    // The map's properties say what is a sensor or a dynamic body.
    for (const body of map.addTo(world, { filter: (object) => object !== spawn })) {
      const object = map.objects.find((each) => each === body.userData);
      if (object) this.addSprite(body, object);
    }
    const hero = new Player(world, spawn.center, this.input.keyboard!.createCursorKeys()).controller;
    this.addSprite(hero.body, spawn);
    this.cameras.main.startFollow(sprites.get(hero.body)!, true);
    world.on('sensorBegin', ({ sensor, body }) => body === hero.body && this.touch(sensor.body));
    this.report();

    // For a look from the browser's console.
    Object.assign(window, { level: { world, hero, sprites } });
  }

  private addSprite(body: Body, { tile, center, width, height, flipX, flipY }: TiledObject): void {
    if (!tile) return;
    const sprite = this.add.image(...center, 'tiles', tile.id);
    this.sprites.set(body, sprite.setDisplaySize(width, height).setFlip(flipX, flipY));
  }

  private touch(thing: Body): void {
    const { className } = thing.userData as TiledObject;
    if (className === 'flag') this.report('You made it! ');
    if (className !== 'coin') return;
    this.sprites.get(thing)?.destroy();
    this.sprites.delete(thing);
    thing.remove();
    this.coins++;
    this.report();
  }

  private report(news = ''): void {
    document.getElementById('status')!.textContent = `${news}Coins: ${this.coins}`;
  }
}
