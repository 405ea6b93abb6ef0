import {
  localAnchors,
  notAdapted,
  oncePerShape,
  requirePlainBody,
  requirePlainJoint,
  shapesOf,
} from './adapter.js';

/** Rapier caps speeds at this many length units a second. */
const SPEED_CAP = 400;
const TUNED_CCD_SUBSTEPS = 32;

/** The cap has no setting of its own: raise the length unit, and shrink the tolerances that it scales. */
function liftSpeedCap(parameters, topSpeed) {
  const unit = (1.1 * topSpeed) / SPEED_CAP;
  if (unit <= 1) return;
  parameters.lengthUnit = unit;
  parameters.normalizedAllowedLinearError /= unit;
  parameters.normalizedPredictionDistance /= unit;
}

/** The SIMD build warns of a deprecated call inside its own `init`, which would break up the tables. */
async function initQuietly(rapier) {
  const { warn } = console;
  console.warn = () => {};
  try {
    await rapier.init();
  } finally {
    console.warn = warn;
  }
}

/** Takes either build of Rapier. With `softCcdPrediction`, bullets look that many metres ahead for contacts. */
export async function rapierEngine(rapier, { softCcdPrediction } = {}) {
  await initQuietly(rapier);
  const { ColliderDesc, Cuboid, JointData, Ray, RigidBodyDesc, World } = rapier;
  const BODY_TYPES = {
    static: RigidBodyDesc.fixed,
    kinematic: RigidBodyDesc.kinematicVelocityBased,
    dynamic: RigidBodyDesc.dynamic,
  };

  function describe(shape) {
    if (shape.kind === 'circle') return ColliderDesc.ball(shape.radius);
    if (shape.kind === 'polygon') return ColliderDesc.convexPolyline(new Float32Array(shape.vertices.flat()));
    if (shape.kind === 'hull') return ColliderDesc.convexHull(new Float32Array(shape.points.flat()));
    if (shape.kind !== 'box') notAdapted(`${shape.kind}s`);
    return ColliderDesc.cuboid(shape.width / 2, shape.height / 2).setTranslation(shape.x, shape.y);
  }
  // The other engines give a pair the greater restitution; Rapier's default is the mean.
  const toCollider = oncePerShape((shape) =>
    describe(shape).setRestitutionCombineRule(rapier.CoefficientCombineRule.Max),
  );
  const toProbe = oncePerShape(({ width, height }) => new Cuboid(width / 2, height / 2));
  const ray = new Ray({ x: 0, y: 0 }, { x: 0, y: 0 });

  function describeJoint(joint) {
    requirePlainJoint(joint);
    const [anchorA, anchorB] = localAnchors(joint);
    if (joint.type === 'revolute') return JointData.revolute(anchorA, anchorB);
    if (joint.type === 'weld') return JointData.fixed(anchorA, 0, anchorB, 0);
    if (joint.type === 'rope') return JointData.rope(joint.length, anchorA, anchorB);
    return notAdapted(`${joint.type} joints`);
  }

  function aim({ x, y, dx, dy }) {
    ray.origin.x = x;
    ray.origin.y = y;
    ray.dir.x = dx;
    ray.dir.y = dy;
    return ray;
  }

  function createWorld({ gravity, sleep, tuned, topSpeed = 0 }) {
    let world = new World({ x: gravity[0], y: gravity[1] });
    if (tuned) world.integrationParameters.maxCcdSubsteps = TUNED_CCD_SUBSTEPS;
    liftSpeedCap(world.integrationParameters, topSpeed);
    // Handles are numbers, since a restore makes a new world with new body objects.
    return {
      get native() {
        return world;
      },
      add(body) {
        requirePlainBody(body);
        const created = world.createRigidBody(
          BODY_TYPES[body.type]()
            .setTranslation(body.x, body.y)
            .setRotation(body.rotation)
            .setLinvel(body.vx, body.vy)
            .setAngvel(body.spin)
            .setCanSleep(sleep)
            .setCcdEnabled(body.bullet),
        );
        if (softCcdPrediction && body.bullet) created.setSoftCcdPrediction(softCcdPrediction);
        for (const shape of shapesOf(body)) {
          const collider = toCollider(shape).setDensity(body.density);
          world.createCollider(collider.setFriction(body.friction).setRestitution(body.restitution), created);
        }
        return created.handle;
      },
      remove: (handle) => world.removeRigidBody(world.getRigidBody(handle)),
      join(a, b, joint) {
        const bodies = [world.getRigidBody(a), world.getRigidBody(b)];
        const created = world.createImpulseJoint(describeJoint(joint), ...bodies, true);
        created.setContactsEnabled(false);
        if (joint.type === 'revolute' && joint.limit) created.setLimits(...joint.limit);
      },
      setVelocity: (handle, x, y) => world.getRigidBody(handle).setLinvel({ x, y }, true),
      step: () => world.step(),
      read(handle) {
        const body = world.getRigidBody(handle);
        const { x, y } = body.translation();
        const { x: vx, y: vy } = body.linvel();
        return { x, y, rotation: body.rotation(), vx, vy, spin: body.angvel(), awake: !body.isSleeping() };
      },
      countBodies: () => world.bodies.len(),
      castRay: (cast) => world.castRay(aim(cast), cast.length, true)?.timeOfImpact ?? Infinity,
      sweep(box, cast) {
        const { origin, dir } = aim(cast);
        return (
          world.castShape(origin, 0, dir, toProbe(box), 0, cast.length, true)?.time_of_impact ?? Infinity
        );
      },
      snapshot: () => world.takeSnapshot(),
      restore(bytes) {
        world.free();
        world = World.restoreSnapshot(bytes);
      },
      free: () => world.free(),
    };
  }
  return { createWorld, library: rapier };
}
