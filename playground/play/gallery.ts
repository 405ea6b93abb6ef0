/** The list of scenes, and the address that names one. */
import { scenes } from '../../examples/index.js';
import { element } from '../element.js';

const gallery = element('gallery');

/**
 * Reads the name of a scene from the address. If there is no such scene, the address is changed to
 * `fallback`, and `unknown` is the name that it had.
 */
export function readAddress(fallback: string): { name: string; unknown?: string } {
  const wanted = location.hash.slice(1);
  if (wanted === '') return { name: Object.keys(scenes)[0] };
  if (Object.hasOwn(scenes, wanted)) return { name: wanted };
  history.replaceState(history.state, '', `#${fallback}`);
  return { name: fallback, unknown: wanted };
}

/** On a small screen the list is a popover, which closes once a scene is chosen. */
export function listenToGallery(): void {
  gallery.addEventListener('click', ({ target }) => {
    if (target instanceof Element && target.closest('a')) gallery.togglePopover(false);
  });
}

/** Marks a scene's link as the current one. */
export function markCurrent(name: string): void {
  for (const link of gallery.querySelectorAll('a')) {
    link.ariaCurrent = String(link.hash === `#${name}`);
    if (link.hash === `#${name}`) link.scrollIntoView({ block: 'nearest' });
  }
}
