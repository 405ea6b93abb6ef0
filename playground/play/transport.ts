/** The bar along the bottom: play, step, reset, the scrubber and the engine's figures. */
import { element, setText } from '../element.js';
import type { Player } from './player.js';

const BACKENDS = { simd: 'WebAssembly SIMD', js: 'Plain JavaScript' };

const scrubber = element<HTMLInputElement>('scrubber');

/** Connects the bar, and its keys, to the player. */
export function listenToTransport(player: Player): void {
  const actions = [
    { id: 'play', act: () => (player.playing = !player.playing) },
    { id: 'step', act: () => player.step(), repeats: true },
    { id: 'reset', act: () => player.reset() },
  ];
  for (const { id, act } of actions) element(id).addEventListener('click', act);
  addEventListener('keydown', ({ code, target, repeat, ctrlKey, metaKey, altKey }) => {
    const action = actions.find(({ id }) => element(id).dataset.key === code);
    if (!action || ctrlKey || metaKey || altKey || (repeat && !action.repeats)) return;
    action.act();
    // The scrubbing is over, so the arrows steer again.
    if (target === scrubber) element('canvas').focus();
  });

  scrubber.addEventListener('pointerdown', () => (player.playing = false));
  scrubber.addEventListener('input', () => player.rewind(scrubber.valueAsNumber));
}

/** Call once a frame. */
export function showTransport({ run: { world }, history, playing, stepTime }: Player): void {
  element('play').ariaLabel = playing ? 'Pause' : 'Play';
  Object.assign(scrubber, { max: history.length - 1, value: history.index });
  setText(element('time'), `${world.time.toFixed(2)} s`);
  setText(element('step-time'), stepTime.toFixed(2));
  setText(element('awake'), world.stats.awakeBodies.toLocaleString('en'));
  setText(element('backend'), BACKENDS[world.backend]);
}
