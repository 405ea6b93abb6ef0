// Reads one body of either format into the same form, still in the sprite's pixels.
import type { BodyOptions, ColliderOptions, Vec2 } from '../index.js';
import {
  checkBoolean,
  checkInteger,
  checkNonNegative,
  checkObject,
  checkPositive,
  checkRange,
  checkVector,
  refuse,
} from '../math/checks.js';

type Fields = Readonly<Record<string, unknown>>;

/** A circle or some convex polygons, with the options that they share. */
export interface Fixture {
  label: string;
  options: ColliderOptions;
  circle?: { center: Vec2; radius: number };
  polygons: Vec2[][];
}

/** A body, with the options that are not those of its fixtures. */
export interface Definition {
  options: BodyOptions;
  fixtures: Fixture[];
}

/** Matter.js gives `frictionAir` for one step of this many a second. */
const MATTER_STEPS_PER_SECOND = 60;

/** A `frictionAir` of 1 stops a body dead, which no damping does. */
const MAX_AIR_FRICTION = 0.99;

/**
 * Friction in Matter.js takes off a speed in each step, whatever the load. Under its default gravity, a crate with a friction of
 * f stops about as with a Coulomb friction of the root of this times f, up to a limit.
 */
const MATTER_GRIP = 10;
const MAX_MATTER_FRICTION = 1.7;

/** A body of the Matter.js exporter. Its density is per square pixel, which `pixelsPerMeter` converts. */
export function readMatterBody(body: Fields, pixelsPerMeter: number): Definition {
  const { isStatic = false, friction = 0.1, restitution = 0, frictionAir = 0.01 } = body;
  const loss = Math.min(checkRange(frictionAir, 'frictionAir', 0, 1), MAX_AIR_FRICTION);
  const damping = MATTER_STEPS_PER_SECOND * findDecayRate(loss);
  const filter = toFields(body.collisionFilter ?? {}, 'collisionFilter');
  const shared: ColliderOptions = {
    friction: Math.min(Math.sqrt(MATTER_GRIP * checkNonNegative(friction, 'friction')), MAX_MATTER_FRICTION),
    // Matter.js takes the lesser friction of a pair.
    frictionRule: 'min',
    restitution: checkNonNegative(restitution, 'restitution'),
    ...readFilter(filter.category, filter.mask, filter.group),
  };
  const fixtures = mapList(body.fixtures, 'fixtures', (item, name): Fixture => {
    const fixture = toFields(item, name);
    const sensor = checkBoolean(fixture.isSensor ?? body.isSensor ?? false, `${name}.isSensor`);
    // Phaser sums the masses of the fixtures, and the body's own density has no part in that.
    const density =
      checkNonNegative(fixture.density ?? 0.001, `${name}.density`) * pixelsPerMeter * pixelsPerMeter;
    const common = { label: String(fixture.label ?? ''), options: { ...shared, density, sensor } };
    if (fixture.circle) return { ...common, circle: readCircle(fixture.circle, name), polygons: [] };
    const polygons = mapList(fixture.vertices, `${name}.vertices`, (corners, path) =>
      mapList(corners, path, checkVector),
    );
    return { ...common, polygons };
  });
  const type = checkBoolean(isStatic, 'isStatic') ? 'static' : 'dynamic';
  return { options: { type, linearDamping: damping, angularDamping: damping }, fixtures };
}

/** A body of the exporters for Phaser 2: "Phaser (P2)" and "Lime + Corona". It is a list of fixtures. */
export function readPhaserBody(list: readonly unknown[]): Definition {
  const fixtures = mapList(list, 'fixtures', (item, name): Fixture => {
    const fixture = toFields(item, name);
    const filter = toFields(fixture.filter ?? {}, `${name}.filter`);
    const options: ColliderOptions = {
      density: checkNonNegative(fixture.density ?? 1, `${name}.density`),
      friction: checkNonNegative(fixture.friction ?? 0.6, `${name}.friction`),
      restitution: checkNonNegative(fixture.bounce ?? 0, `${name}.bounce`),
      sensor: checkBoolean(fixture.isSensor ?? false, `${name}.isSensor`),
      ...readFilter(filter.categoryBits, filter.maskBits, filter.group ?? filter.groupIndex),
    };

    const common = { label: String(fixture.fixtureKey ?? ''), options };
    if (fixture.circle) return { ...common, circle: readCircle(fixture.circle, name), polygons: [] };
    const polygons = fixture.polygons
      ? mapList(fixture.polygons, `${name}.polygons`, readFlatPolygon)
      : [readFlatPolygon(fixture.shape, `${name}.shape`)];
    return { ...common, polygons };
  });
  return { options: { type: 'dynamic' }, fixtures };
}

/** `value`, if it is a record. */
export function toFields(value: unknown, name: string): Fields {
  return checkObject(value, name) as Fields;
}

function mapList<T>(list: unknown, name: string, read: (item: unknown, name: string) => T): T[] {
  if (!Array.isArray(list)) refuse(list, name, 'an array');
  return Array.from(list, (item, i) => read(item, `${name}[${i}]`));
}

function readFilter(category: unknown = 1, mask: unknown = 0xffff_ffff, group: unknown = 0): ColliderOptions {
  return {
    category: checkInteger(category, "the filter's category", -0x8000_0000, 0xffff_ffff),
    mask: checkInteger(mask, "the filter's mask", -0x8000_0000, 0xffff_ffff),
    group: checkInteger(group, "the filter's group", -0x8000_0000, 0x7fff_ffff),
  };
}

function readCircle(value: unknown, owner: string): Fixture['circle'] {
  const circle = toFields(value, `${owner}.circle`);
  return {
    center: checkVector(circle.position ?? circle, `the centre of ${owner}.circle`),
    radius: checkPositive(circle.radius, `${owner}.circle.radius`),
  };
}

function readFlatPolygon(numbers: unknown, name: string): Vec2[] {
  if (!Array.isArray(numbers) || numbers.length % 2 !== 0)
    refuse(numbers, name, 'an array of x, y, x, y and so on');
  return Array.from({ length: numbers.length / 2 }, (_, i) =>
    checkVector(numbers.slice(2 * i, 2 * i + 2), name),
  );
}

/** -ln(1 - loss), by the series of 2 atanh(z), since `Math.log` differs between engines. */
function findDecayRate(loss: number): number {
  const z = loss / (2 - loss);
  let sum = 0;
  for (let n = 1, power = z; sum + power / n !== sum; n += 2, power *= z * z) sum += power / n;
  return 2 * sum;
}
