/** The game buttons that a scene reads, held by the keyboard or on the touch pad. */
import { element } from './element.js';

const KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
  jump: ['Space', 'ArrowUp', 'KeyW'],
};

const padButtons = () => element('pad').querySelectorAll('button');

export function showButtons({ buttons = [] }) {
  element('pad').hidden = buttons.length === 0;
  for (const button of padButtons()) button.hidden = !buttons.includes(button.name);
}

export function listenToButtons(player) {
  function hold(name, isHeld) {
    player.run.input[name] = isHeld;
    element('pad').querySelector(`[name=${name}]`).classList.toggle('held', isHeld);
  }

  for (const button of padButtons()) {
    button.addEventListener('pointerdown', (event) => {
      // Without the capture, a thumb can slide from one button to the next.
      button.releasePointerCapture(event.pointerId);
      hold(button.name, true);
    });
    button.addEventListener('pointerenter', (event) => hold(button.name, event.buttons > 0));
    for (const type of ['pointerup', 'pointerleave'])
      button.addEventListener(type, () => hold(button.name, false));
    button.addEventListener('contextmenu', (event) => event.preventDefault());
  }

  for (const type of ['keydown', 'keyup']) {
    addEventListener(type, (event) => {
      const isDown = type === 'keydown';
      // The source scrolls by these keys, and a paused scene leaves them to the scrubber and the switches.
      const isTaken = event.target.matches(player.playing ? 'pre' : 'pre, input');
      if (isDown && (isTaken || event.ctrlKey || event.metaKey || event.altKey)) return;
      for (const name of player.run.scene.buttons ?? []) {
        if (!KEYS[name].includes(event.code)) continue;
        event.preventDefault();
        hold(name, isDown);
      }
    });
  }

  addEventListener('blur', () => Object.keys(KEYS).forEach((name) => hold(name, false)));
}
