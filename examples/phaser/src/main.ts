import { caromPhysics } from 'carom/phaser';
import Phaser from 'phaser';
import { loadLevel } from './level';
import { LevelScene } from './level-scene';

async function start(): Promise<void> {
  const level = await loadLevel('level.tmj');
  new Phaser.Game({
    parent: 'game',
    width: 800,
    height: 448,
    backgroundColor: level.map.backgroundColor ?? 0x8fd3ff,
    pixelArt: true,
    // In pixels and seconds, with y down.
    physics: caromPhysics({ gravity: { y: 1400 } }),
    scene: new LevelScene(level),
  });
}

// What a scene throws comes here too.
addEventListener('error', ({ error, message }) => {
  document.getElementById('status')!.textContent = String(error ?? message);
});
start().catch(reportError);
