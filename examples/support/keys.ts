import type { Button, Scene } from './scene.js';

const KEYS: Record<Button, string[]> = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
  jump: ['Space', 'ArrowUp', 'KeyW'],
};

/** The buttons of a scene that the key with this `code` holds. */
export function buttonsOfKey({ buttons = [] }: Scene, code: string): Button[] {
  return buttons.filter((button) => KEYS[button].includes(code));
}
