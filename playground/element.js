/** The page's element with this id. */
export const element = (id) => document.getElementById(id);

/** A new element, with these properties and children. */
export function create(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Sets an element's text, and spares the browser a layout if that is its text already. */
export function setText(node, text) {
  if (node.textContent !== String(text)) node.textContent = text;
}
