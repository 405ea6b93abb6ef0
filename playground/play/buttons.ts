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
  // Unless the right thumb has a jump or a climb to see to, Left and Right get a thumb each, as flippers need.
  const isBusy = buttons.includes('jump') || buttons.includes('up');
  const onLeft: Button[] = ['left', isBusy ? 'right' : 'down'];
  for (const { node, name } of padButtons) {
    node.hidden = !buttons.includes(name);
    element(onLeft.includes(name) ? 'left-thumb' : 'right-thumb').append(node);
  }
}

/** Whether the focused element has a use of its own for a key. */
function isTaken({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches('pre, select')) return true;
  if (target.matches('[type=range]')) return code.startsWith('Arrow');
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
  // A control that is clicked does not keep the keys, or Space would press it again. A key's click has no count.
  addEventListener('click', ({ target, detail }) => {
    if (detail > 0 && target instanceof Element && target.closest('button, label')) element('canvas').focus();
  });
  addEventListener('keyup', ({ code }) => {
    for (const name of buttonsOfKey(player.run.scene, code)) hold(name, false);
  });
  addEventListener('blur', () => padButtons.forEach(({ name }) => hold(name, false)));
}
