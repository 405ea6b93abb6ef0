/** A link for each scene, with a picture drawn from the scene itself. */
import { play, startScene } from '../examples/support/scene.js';
import { Camera } from './camera.js';
import { create, element } from './element.js';
import { render } from './render.js';

/** How long a scene runs before its picture is taken. One with a great many bodies is taken as built. */
const POSE_SECONDS = 1.5;
const MANY_BODIES = 1000;

const PICTURE_SIZE = { width: '108px', height: '75px' };

export async function buildGallery(scenes) {
  const entries = Object.entries(scenes).map(([name, scene]) => {
    const canvas = create('canvas');
    element('gallery').append(create('a', { href: `#${name}` }, canvas, scene.title));
    return { scene, canvas };
  });
  for (const { scene, canvas } of entries) {
    // One a frame, so that the page answers in the meantime.
    await new Promise(requestAnimationFrame);
    const run = startScene(scene);
    if (run.world.bodies.length < MANY_BODIES) play(run, POSE_SECONDS);
    // Drawn at one size, whichever the layout shows.
    Object.assign(canvas.style, PICTURE_SIZE);
    render(canvas, new Camera(), run);
    canvas.removeAttribute('style');
  }
}

export function markCurrent(name) {
  for (const link of element('gallery').children) {
    const isCurrent = link.hash === `#${name}`;
    link.setAttribute('aria-current', isCurrent);
    if (isCurrent) link.scrollIntoView({ block: 'nearest', inline: 'center' });
  }
}
