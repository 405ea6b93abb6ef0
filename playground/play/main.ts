import { scenes } from '../../examples/index.js';
import { element } from '../element.js';
import { listenToButtons, showButtons } from './buttons.js';
import { Camera } from './camera.js';
import { listenToGallery, markCurrent, readAddress } from './gallery.js';
import { showHeading, showReadout } from './heading.js';
import { nameKeys } from './key-names.js';
import { listenToLayers, readLayers } from './layers.js';
import { Player } from './player.js';
import { listenToPointers } from './pointers.js';
import { render } from './render.js';
import { listenToSource, showSource } from './source.js';
import { listenToTransport, showTransport } from './transport.js';

const canvas = element<HTMLCanvasElement>('canvas');
const camera = new Camera();
const player = new Player();
let current = Object.keys(scenes)[0];

/** Opens the scene that the address names. */
function openScene(): void {
  const { name, unknown } = readAddress(current);
  current = name;
  player.load(scenes[name]);
  player.playing = true;
  camera.reset();
  markCurrent(name);
  showHeading(player.run, unknown && `There is no scene called “${unknown}”.`);
  showButtons(scenes[name]);
  showSource(name);
}

function drawFrame(now: number, before = now): void {
  requestAnimationFrame((next) => drawFrame(next, now));
  player.advance((now - before) / 1000);
  render(canvas, camera, player, readLayers());
  showReadout(player.run);
  showTransport(player);
  element('fit').hidden = !camera.isMoved;
}

openScene();
addEventListener('hashchange', openScene);
element('fit').addEventListener('click', () => camera.reset());
listenToGallery();
listenToLayers();
listenToSource();
listenToPointers(canvas, camera, player);
listenToButtons(player);
listenToTransport(player);
void nameKeys();
requestAnimationFrame(drawFrame);

// For the browser's console, and the tests: try `playground.player.run.world.gravity = [0, -10]`.
Object.assign(globalThis, { playground: { player, camera } });
