/** The words around the stage: a scene's title, summary, hint and live figures. */
import { create, element, setText } from './element.js';

export function showHeading({ scene, readout }) {
  document.title = `${scene.title} · carom playground`;
  for (const id of ['title', 'summary', 'hint']) setText(element(id), scene[id]);
  const figures = Object.keys(readout()).map((name) =>
    create('div', {}, create('dt', {}, name), create('dd')),
  );
  element('readout').replaceChildren(...figures);
}

export function showReadout({ readout }) {
  const cells = element('readout').querySelectorAll('dd');
  Object.values(readout()).forEach((value, i) => setText(cells[i], value.toLocaleString('en')));
}
