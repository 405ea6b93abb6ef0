/** The words around the stage: a scene's title, summary, hint, notice and live figures. */
import type { Run } from '../../examples/support/scene.js';
import { create, element, setText } from '../element.js';

/** How long a message of the page's own is shown, in milliseconds. */
const MESSAGE_TIME = 6000;

let message: { text: string; until: number } | undefined;

/** Call when a scene opens. A `text` is shown for a few seconds in place of the scene's notice. */
export function showHeading(run: Run, text?: string): void {
  const { scene } = run;
  document.title = `${scene.title} · carom playground`;
  for (const id of ['title', 'summary', 'hint'] as const) setText(element(id), scene[id]);
  setText(element('about'), scene.summary);
  const figures = Object.keys(run.readout()).map((name) =>
    create('div', {}, create('dt', {}, name), create('dd')),
  );
  element('readout').replaceChildren(...figures);
  message = text ? { text, until: performance.now() + MESSAGE_TIME } : undefined;
}

/** Call once a frame. */
export function showReadout(run: Run): void {
  const cells = element('readout').querySelectorAll('dd');
  Object.values(run.readout()).forEach((value, i) => setText(cells[i], value.toLocaleString('en')));
  setText(
    element('notice'),
    message && performance.now() < message.until ? message.text : (run.notice?.() ?? ''),
  );
}
