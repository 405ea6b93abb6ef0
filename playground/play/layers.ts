/** The switches for `debugDraw`, and the legend of its colours. */
import type { DebugColors } from 'carom';
import { create, element } from '../element.js';

/** Each colour that a layer draws in, with its name in the legend. */
const LEGEND = {
  shapes: {
    awake: ['awake', '#3b9eff'],
    asleep: ['asleep', '#8d8fc4'],
    bullet: ['bullet', '#f76b15'],
    kinematic: ['kinematic', '#b866e0'],
    static: ['static', '#7d8a85'],
    sensor: ['sensor', '#d6a400'],
  },
  bounds: { bounds: ['bounding box', '#ff8ae2'] },
  contacts: { contact: ['contact and normal', '#fff04d'] },
  joints: { joint: ['joint', '#4dfff3'] },
  raycasters: { ray: ['ray', '#9dff5c'], hit: ['ray that hits', '#ffffff'] },
} satisfies Record<string, Partial<Record<keyof DebugColors, [name: string, color: string]>>>;

type Layer = keyof typeof LEGEND;

/** Which layers are on. */
export type Layers = Record<Layer, boolean>;

/** The colours of the legend, for `debugDraw`. */
export const LAYER_COLORS: Partial<DebugColors> = Object.fromEntries(
  Object.values(LEGEND).flatMap((entries) => Object.entries(entries).map(([key, [, color]]) => [key, color])),
);

const switches = Array.from(element('layers').querySelectorAll('input'));

/** The state of the switches. */
export function readLayers(): Layers {
  return Object.fromEntries(switches.map(({ name, checked }) => [name, checked])) as Layers;
}

function showLegend(): void {
  const entries = switches.flatMap(({ name, checked }) =>
    checked ? Object.values(LEGEND[name as Layer]) : [],
  );
  const items = entries.map(([name, color]) => {
    const swatch = create('i');
    swatch.style.background = color;
    return create('li', {}, swatch, name);
  });
  element('legend').replaceChildren(...items);
}

/** Keeps the legend in step with the switches, which a browser may have restored. */
export function listenToLayers(): void {
  element('layers').addEventListener('change', showLegend);
  addEventListener('pageshow', showLegend);
}
