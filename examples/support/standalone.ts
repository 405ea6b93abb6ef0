import { mount } from './mount.js';
import { BACKDROP, IVORY } from './palette.js';
import { describeFigures, play, type Scene, startScene } from './scene.js';

/** Runs a scene over the whole page. Where there is no page, it simulates a second and prints the figures. */
export function runScene(scene: Scene): void {
  const run = startScene(scene);
  if (typeof document === 'undefined') {
    console.log(`${scene.title}, after one second. ${describeFigures(play(run, 1))}`);
    return;
  }

  const page = document.body.appendChild(document.createElement('main'));
  page.style.cssText = `position: fixed; inset: 0; background: ${BACKDROP}; color: ${IVORY}; font: 15px/24px sans-serif`;
  const caption = page.appendChild(document.createElement('p'));
  caption.style.cssText = 'position: absolute; margin: 12px; white-space: pre-wrap; pointer-events: none';
  const canvas = page.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'margin-top: 72px; width: 100%; height: calc(100% - 84px); touch-action: none';
  mount(canvas, run, () => {
    caption.textContent = `${scene.title}. ${run.notice?.() ?? scene.hint}\n${describeFigures(run)}`;
  });
}
