/** Keys go by position. The page names them as on a US keyboard, unless the browser knows the user's layout. */

type WithKeyboard = Navigator & { keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> } };

/** Renames each `data-key` element, whose value is a key's `code`: in its text, or in its title's brackets. */
export async function nameKeys(): Promise<void> {
  // A page in another's frame is refused the layout.
  const layout = await (navigator as WithKeyboard).keyboard?.getLayoutMap().catch(() => undefined);
  for (const node of document.querySelectorAll<HTMLElement>('[data-key]')) {
    const name = layout?.get(node.dataset.key!)?.toUpperCase();
    if (!name) continue;
    if (node.title) node.title = node.title.replace(/\(.\)$/, () => `(${name})`);
    else node.textContent = name;
  }
}
