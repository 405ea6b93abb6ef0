/** The panel that shows a scene's file. */
import highlighter from 'highlight.js/lib/core';
import javascript from 'highlight.js/lib/languages/javascript';
import { element, setText } from './element.js';

const files = import.meta.glob('../examples/*.js', { query: '?raw', import: 'default', eager: true });

export function setUpSource() {
  highlighter.registerLanguage('javascript', javascript);
  const setOpen = (isOpen) => {
    element('source').hidden = !isOpen;
    element('show-source').setAttribute('aria-expanded', isOpen);
    element(isOpen ? 'hide-source' : 'show-source').focus();
  };
  element('show-source').addEventListener('click', () => setOpen(element('source').hidden));
  element('hide-source').addEventListener('click', () => setOpen(false));
  element('source').addEventListener('keydown', ({ key }) => {
    if (key === 'Escape') setOpen(false);
  });
}

export function showSource(name) {
  const path = `examples/${name}.js`;
  setText(element('source-name'), path);
  element('code').innerHTML = highlighter.highlight(files[`../${path}`], { language: 'javascript' }).value;
  element('code').parentElement.scrollTo(0, 0);
}
