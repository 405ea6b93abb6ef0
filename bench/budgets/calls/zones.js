/** Sensors, fluids and blasts that take in a whole field. */
import { box } from '../../scenes/parts.js';
import { field, scatter, sideOf, worldOf } from './field.js';

const blastOf = (size) => ({ position: [0, sideOf(size) / 2], radius: sideOf(size), impulsePerLength: 1e-3 });

/** Adds a static sensor that covers the field. */
function cover(engine, size, options) {
  const world = field(engine, size).native;
  const side = 2 * sideOf(size);
  const shape = new engine.library.Rectangle({ width: side, height: side });
  const position = [0, side / 4];
  const [sensor] = world.createBody({ type: 'static', shape, position, sensor: true, ...options }).colliders;
  return { world, sensor };
}

function caromSensor(engine, size) {
  const { world, sensor } = cover(engine, size);
  return () => {
    world.step();
    return sensor.getOverlaps().length;
  };
}

function rapierSensor(engine, size) {
  const world = field(engine, size).native;
  const side = sideOf(size);
  const sensor = world.createCollider(
    engine.library.ColliderDesc.cuboid(side, side)
      .setTranslation(0, side / 2)
      .setSensor(true),
  );
  return () => {
    world.step();
    const overlaps = [];
    world.intersectionPairsWith(sensor, (other) => overlaps.push(other));
    return overlaps.length;
  };
}

/** The current turns round twice a second, so that the bodies stay where they are. */
function fluid(engine, size) {
  const { world, sensor } = cover(engine, size, { fluid: {} });
  const [first] = world.bodies;
  let current = 1;
  return () => {
    if (world.stepCount % 30 === 1)
      sensor.fluid = { density: 1, drag: 2, velocity: [(current = -current), 0] };
    world.step();
    return Math.abs(first.velocity[0]);
  };
}

const countMoving = ({ handles, read }) => handles.filter((handle) => read(handle).vx !== 0).length;

/** Work that sets off a blast, and counts the bodies that the first one has moved. */
function blasting(world, explode) {
  explode();
  const moved = countMoving(world);
  return () => {
    explode();
    return moved;
  };
}

function caromBlast(engine, size) {
  const world = field(engine, size);
  return blasting(world, () => world.native.explode(blastOf(size)));
}

function box2dBlast(engine, size) {
  const world = field(engine, size);
  const { position, radius, impulsePerLength } = blastOf(size);
  const blast = engine.library.b2DefaultExplosionDef();
  blast.position.Set(...position);
  Object.assign(blast, { radius: 0, falloff: radius, impulsePerLength });
  return blasting(world, () => engine.library.b2World_Explode(world.native, blast));
}

function shelteredBlast(engine, size) {
  const wall = { type: 'static', shape: box(0.1, 1) };
  const bodies = scatter(size).map((body, index) => (index % 13 === 0 ? { ...body, ...wall } : body));
  const world = worldOf(engine, bodies).native;
  return () => world.explode({ ...blastOf(size), shelter: true }).length;
}

export const zoneJobs = [
  {
    what: 'A step and `getOverlaps`, with all in one sensor',
    carom: caromSensor,
    'rapier-simd': rapierSensor,
  },
  { what: 'A step with all in one fluid', carom: fluid },
  { what: '`explode` on all', carom: caromBlast, box2d: box2dBlast },
  { what: 'The same with `shelter`, where a thirteenth are walls', carom: shelteredBlast },
];
