/** The game buttons that a scene reads, held by the keyboard or on the touch pad. */
import { buttonsOfKey } from '../../examples/support/keys.js';
import type { Button, Scene } from '../../examples/support/scene.js';
import { element } from '../element.js';
import type { Player } from './player.js';

const pad = element('pad');
const padButtons = Array.from(pad.querySelectorAll('button'), (node) => ({
  node,
  name: node.name as Button,
}));

/** Shows the touch buttons that a scene reads. */
export function showButtons({ buttons = [] }: Scene): void {
  pad.hidden = buttons.length === 0;
  pad.dataset.buttons = buttons.join(' ');
  for (const { node, name } of padButtons) node.hidden = !buttons.includes(name);
}

/** Whether the focused element has a use of its own for a key. */
function isTaken({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  // The source scrolls, and the scrubber slides.
  if (target.matches('pre, [type=range]')) return true;
  return code === 'Space' && target.matches('button, input');
}

/** Feeds the keys and the touch pad to whichever scene is playing. */
export function listenToButtons(player: Player): void {
  function hold(name: Button, isHeld: boolean): void {
    player.run.input[name] = isHeld;
    pad.querySelector(`[name=${name}]`)?.classList.toggle('held', isHeld);
  }

  for (const { node, name } of padButtons) {
    node.addEventListener('pointerdown', (event) => {
      // Without the capture, a thumb can slide from one button to the next.
      node.releasePointerCapture(event.pointerId);
      hold(name, true);
    });
    node.addEventListener('pointerenter', (event) => hold(name, event.buttons > 0));
    for (const type of ['pointerup', 'pointerleave']) node.addEventListener(type, () => hold(name, false));
    for (const type of ['keydown', 'keyup'] as const) {
      node.addEventListener(type, ({ key }) => {
        if (key === ' ' || key === 'Enter') hold(name, type === 'keydown');
      });
    }
    node.addEventListener('contextmenu', (event) => event.preventDefault());
  }

  addEventListener('keydown', (event) => {
    const names = buttonsOfKey(player.run.scene, event.code);
    if (names.length === 0 || isTaken(event)) return;
    event.preventDefault();
    // Once play has begun, Space is a jump and not a press of the button that was clicked last.
    element('canvas').focus();
    for (const name of names) hold(name, true);
  });
  addEventListener('keyup', ({ code }) => {
    for (const name of buttonsOfKey(player.run.scene, code)) hold(name, false);
  });
  addEventListener('blur', () => padButtons.forEach(({ name }) => hold(name, false)));
}
