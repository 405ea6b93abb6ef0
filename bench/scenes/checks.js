/**
 * Outcome checks. Each takes states, as `Simulation.states` returns them, and gives a few words on what is
 * wrong, or undefined. Tests are written so that NaN fails them.
 */

/** Complains of the states that fail `isRight`. */
export function every(states, isRight, fault) {
  const count = states.filter((state) => !isRight(state)).length;
  return count > 0 ? `${count} of ${states.length} ${fault}` : undefined;
}

/** Whether a centre is within a bin or room of this size. */
export const isInside = ({ x, y }, width, height) => Math.abs(x) < width / 2 && y > 0 && y < height;

export const noneEscaped = (states, width, height = width) =>
  every(states, (state) => isInside(state, width, height), 'escaped');

/** No body is further than this, sideways or vertically, from where it began. */
export const noneMoved = (states, sideways, vertically) =>
  every(
    states,
    ({ x, y, start }) => Math.abs(x - start.x) < sideways && Math.abs(y - start.y) < vertically,
    'fell',
  );

export const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);

const speedSquared = ({ vx = 0, vy = 0 }) => vx * vx + vy * vy;

/** The relative change in the kinetic energy of equal bodies that do not spin. */
export const energyChange = (states) =>
  sum(states, speedSquared) / sum(states, ({ start }) => speedSquared(start)) - 1;

export function energyKept(states) {
  const change = energyChange(states);
  return Math.abs(change) <= 0.001 ? undefined : `energy changed by ${(100 * change).toFixed(1)}%`;
}

/** The bodies' mean height lies in a range: they fell, and did not sink into each other. */
export function meanHeightWithin(states, low, high) {
  const height = sum(states, ({ y }) => y) / states.length;
  return height > low && height < high ? undefined : `mean height is ${height.toFixed(1)}`;
}

export const mean = (items, valueOf) => sum(items, valueOf) / items.length;

export const greatest = (items, valueOf) =>
  items.reduce((most, item) => Math.max(most, valueOf(item)), -Infinity);

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** A named figure lies in a range, its ends included. */
export const within = (name, value, least, most) =>
  value >= least && value <= most
    ? undefined
    : `${name}: ${Number(value.toPrecision(4))}, not ${least} to ${most}`;

/** At most `mayEscape` bodies fail `isHeld`. The rest have a sound mean height, and none has been flung. */
export function contained(states, isHeld, [lowest, highest], mayEscape = 0) {
  const held = states.filter(isHeld);
  return (
    within('escaped', states.length - held.length, 0, mayEscape) ??
    within(
      'mean height',
      mean(held, ({ y }) => y),
      lowest,
      highest,
    ) ??
    within('top speed', Math.sqrt(greatest(held, speedSquared)), 0, 400)
  );
}

/** Where a body has carried the point of it that began at `[x, y]`. */
function carried(state, [x, y]) {
  const { start } = state;
  const turn = state.rotation - start.rotation;
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const [dx, dy] = [x - start.x, y - start.y];
  return { x: state.x + cos * dx - sin * dy, y: state.y + sin * dx + cos * dy };
}

/** How far the two halves of a hinge or a weld have come apart. */
export const jointGap = ({ a, b, at }, read) => distance(carried(read(a), at), carried(read(b), at));

/** No hinge among these joints has come further apart than `most`. */
export function hingesClosed(joints, read, most) {
  const hinges = joints.filter(({ type }) => type === 'revolute');
  const widest = greatest(hinges, (joint) => jointGap(joint, read));
  return within('widest hinge', widest, 0, most);
}

/** A named figure is no further than `tolerance` from what theory gives. */
export const near = (name, value, expected, tolerance) =>
  within(`error in ${name}`, value - expected, -tolerance, tolerance);

/** The middle value, or the greater of the two in the middle. */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
