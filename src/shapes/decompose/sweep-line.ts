/** A node of a treap: a search tree that stays shallow because it is also a heap of scattered priorities. */
interface Node<T> {
  readonly item: T;
  readonly priority: number;
  lower: Tree<T>;
  upper: Tree<T>;
}

type Tree<T> = Node<T> | undefined;

/** The items that a vertical line meets, from the bottom up. Each change takes logarithmic time. */
export class SweepLine<T> {
  private lower: Tree<T>;
  private upper: Tree<T>;
  private seed = 1;

  /**
   * Opens the line at a point, and takes out the items there. `side` is positive for an item below the point,
   * negative for one above it, and zero for one that meets it.
   */
  open(side: (item: T) => number): { below?: T; met: T[]; above?: T } {
    const [lower, rest] = split(join(this.lower, this.upper), (item) => side(item) > 0);
    const [middle, upper] = split(rest, (item) => side(item) === 0);
    this.lower = lower;
    this.upper = upper;
    return { below: outermost(lower, 'upper'), met: list(middle, []), above: outermost(upper, 'lower') };
  }

  /** Puts an item in where the line is open, above those put in before it. */
  insert(item: T): void {
    this.seed = (this.seed * 48271) % 2147483647;
    this.lower = join(this.lower, { item, priority: this.seed, lower: undefined, upper: undefined });
  }
}

function split<T>(tree: Tree<T>, isLower: (item: T) => boolean): [lower: Tree<T>, upper: Tree<T>] {
  if (!tree) return [tree, tree];
  const goesLower = isLower(tree.item);
  const parts = split(goesLower ? tree.upper : tree.lower, isLower);
  if (goesLower) tree.upper = parts[0];
  else tree.lower = parts[1];
  parts[goesLower ? 0 : 1] = tree;
  return parts;
}

function join<T>(lower: Tree<T>, upper: Tree<T>): Tree<T> {
  if (!lower || !upper) return lower ?? upper;
  if (lower.priority > upper.priority) {
    lower.upper = join(lower.upper, upper);
    return lower;
  }
  upper.lower = join(lower, upper.lower);
  return upper;
}

function outermost<T>(tree: Tree<T>, side: 'lower' | 'upper'): T | undefined {
  return tree?.[side] ? outermost(tree[side], side) : tree?.item;
}

function list<T>(tree: Tree<T>, items: T[]): T[] {
  if (!tree) return items;
  list(tree.lower, items).push(tree.item);
  return list(tree.upper, items);
}
