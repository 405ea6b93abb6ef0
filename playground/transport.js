/** The bar along the bottom: play, step, reset, the scrubber and the engine's figures. */
import { element, setText } from './element.js';

const BACKENDS = { simd: 'WebAssembly SIMD', js: 'Plain JavaScript' };

export function listenToTransport(player) {
  const actions = [
    { id: 'play', key: 'p', act: () => (player.playing = !player.playing) },
    { id: 'step', key: '.', act: () => player.step() },
    { id: 'reset', key: 'r', act: () => player.reset() },
  ];
  for (const { id, act } of actions) element(id).addEventListener('click', act);
  addEventListener('keydown', ({ key, ctrlKey, metaKey, altKey }) => {
    if (!ctrlKey && !metaKey && !altKey) actions.find((action) => action.key === key.toLowerCase())?.act();
  });

  const scrubber = element('scrubber');
  scrubber.addEventListener('pointerdown', () => (player.playing = false));
  scrubber.addEventListener('input', () => player.rewind(scrubber.valueAsNumber));
}

export function showTransport({ run: { world }, history, playing, stepTime }) {
  element('play').setAttribute('aria-label', playing ? 'Pause' : 'Play');
  Object.assign(element('scrubber'), { max: history.length - 1, value: history.index });
  setText(element('time'), `${world.time.toFixed(2)} s`);
  setText(element('step-time'), stepTime.toFixed(2));
  setText(element('awake'), world.stats.awakeBodies.toLocaleString('en'));
  setText(element('backend'), BACKENDS[world.backend]);
}
