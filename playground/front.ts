/** The front page: its install command, and a scene to play with. */
import bouncing from '../examples/bouncing.js';
import { mount } from '../examples/support/mount.js';
import { describeFigures, startScene } from '../examples/support/scene.js';
import { copyOnClick } from './copy.js';
import { element, setText } from './element.js';

// A scene's name in this page's address leads to that scene.
for (const card of document.querySelectorAll<HTMLAnchorElement>('.cards a')) {
  if (card.hash === location.hash) location.replace(card.href);
}

copyOnClick(element('copy-command'), element('command'));

const run = startScene(bouncing);
const canvas = element<HTMLCanvasElement>('demo');
mount(canvas, run, () => setText(element('figures'), describeFigures(run)));
// A finger on the scene must still be able to scroll the page.
canvas.addEventListener('touchmove', (event) => run.world.joints.length > 0 && event.preventDefault(), {
  passive: false,
});
