import Phaser from 'phaser';
import { LevelScene } from './level-scene';

// Phaser's own physics stays off: the scene has a carom world.
new Phaser.Game({
  parent: 'game',
  width: 800,
  height: 448,
  backgroundColor: '#8fd3ff',
  pixelArt: true,
  scene: LevelScene,
});
