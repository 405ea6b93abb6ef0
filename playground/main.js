import { scenes } from '../examples/index.js';
import { listenToButtons, showButtons } from './buttons.js';
import { Camera } from './camera.js';
import { element } from './element.js';
import { buildGallery, markCurrent } from './gallery.js';
import { showHeading, showReadout } from './heading.js';
import { Player } from './player.js';
import { listenToPointers } from './pointers.js';
import { render } from './render.js';
import { setUpSource, showSource } from './source.js';
import { listenToTransport, showTransport } from './transport.js';

const canvas = element('canvas');
const camera = new Camera();
const player = new Player();

/** Opens the scene that the address names, or else the first. */
function openScene() {
  const wanted = location.hash.slice(1);
  const name = Object.hasOwn(scenes, wanted) ? wanted : Object.keys(scenes)[0];
  player.load(scenes[name]);
  player.playing = true;
  camera.reset();
  markCurrent(name);
  showHeading(player.run);
  showButtons(scenes[name]);
  showSource(name);
}

const readLayers = () =>
  Object.fromEntries(Array.from(element('layers').elements, ({ name, checked }) => [name, checked]));

function drawFrame(now, before = now) {
  requestAnimationFrame((next) => drawFrame(next, now));
  player.advance((now - before) / 1000);
  const { run, playing, grab } = player;
  render(canvas, camera, run, { layers: readLayers(), interpolate: playing, tether: grab.tether });
  showReadout(run);
  showTransport(player);
  element('fit').hidden = !camera.isMoved;
}

buildGallery(scenes);
setUpSource();
openScene();
addEventListener('hashchange', openScene);
element('fit').addEventListener('click', () => camera.reset());
listenToPointers(canvas, camera, player);
listenToButtons(player);
listenToTransport(player);
requestAnimationFrame(drawFrame);

// For the browser's console, and the tests: try `playground.player.run.world.gravity = [0, -10]`.
globalThis.playground = { player, camera };
