// Every constant that shapes the simulation, in metres and seconds. `Settings` scales the lengths to the world's units.
// Each comment says what the constant is, and what goes wrong if it is changed. docs/architecture.md has a glossary.

// What counts as small.

/** m. The linear slop: an overlap or a gap that is too small to see. If it is smaller, resting bodies jitter. */
export const SLOP = 0.005;

/**
 * m. The speculative distance: shapes this near are solved before they touch. It is also the margin of a fat AABB. If
 * it is smaller, a sudden push makes neighbours overlap before they have a constraint.
 */
export const CONTACT_MARGIN = 0.02;

/**
 * m. The tolerance of the search for a time of impact. A smaller one takes more iterations, and is lost in rounding far
 * from the origin.
 */
export const IMPACT_TOLERANCE = 1e-6;

/**
 * m or rad. Two surfaces this near count as touching, and a joint this near its limit is at it. If it is smaller, a box
 * that lands flat has a separate impact at each corner.
 */
export const TOUCH_DISTANCE = 1e-4;

/**
 * For a small body, the margin of a fat AABB and the load tolerance are cut down to this share of its size. If it is
 * larger, bodies as small as coins sink into each other.
 */
export const SMALL_SHARE = 0.1;

/**
 * The share of its inner radius that a shape may move before the geometry of a contact changes. A manifold is reused no
 * further than this, and a continuous pair may overlap no deeper. A smaller share costs time. At 1, shapes can tunnel.
 */
export const DEEP_SHARE = 0.5;

/**
 * rad. The rotation over which a Jacobian is treated as constant. It limits the reuse of a manifold, the turn of a
 * joint in one sub-step of the SIMD solver, and the length of a group's slice. If it is larger, normals go stale, fast
 * joints open and a whip gains energy. A smaller angle costs time.
 */
export const SMALL_TURN = 0.1;

/**
 * rad. The largest rotation that is trusted to a linearised constraint. It caps a joint's centripetal term and each
 * step of position correction, which would otherwise add energy to a body that spins very fast.
 */
export const MAX_TURN = 0.3;

/**
 * The share of a speed that is too small to matter in an impact. An approach slower than this share of a body's speed is a
 * graze. It is also the relative tolerance of an impact whose Newton steps converge slowly. If it is smaller,
 * a fast box skips as it slides over flat tiles, and impacts take more Newton steps.
 */
export const IMPACT_PRECISION = 0.002;

/**
 * m/s. The smallest error in velocity that a player would see. The solver iterates again while it leaves more than
 * this. If it is larger, a box hops as it lands.
 */
export const NOTICEABLE_SPEED = 0.15;

/**
 * m/s². A body whose acceleration is below this counts as being at rest. If it is larger, a slow pendulum freezes at
 * its turning point.
 */
export const LEAST_ACCELERATION = 0.0125;

/**
 * The largest mass ratio that the SIMD solver is trusted to carry a load across. Bodies within it count as alike. If it
 * is larger, a heavy body sinks into a light one.
 */
export const HEAVY_RATIO = 3;

// Pairs and manifolds.

/**
 * A fat AABB is extended by this many steps of motion, but by at most this many inner radii. A collider that goes
 * further than that in one step is paired only with what lies along its path. A smaller value makes the broad phase
 * search more often, and a larger one makes contacts that never touch.
 */
export const LOOKAHEAD = 3;

/**
 * An AABB tree is rebuilt once searches have opened this many nodes for each of its leaves. If it is larger, searches
 * stay slow for longer. If it is smaller, the time goes on rebuilding.
 */
export const TREE_SORT_WORK = 100;

/**
 * A manifold of round shapes is reused until they have shifted by this share of the inner radius. It is small because
 * their normals turn as they shift.
 */
export const ROUND_RECYCLE_SHARE = 0.01;

/** A one-way collider is solid where the normal is within 60° of its side. */
export const ONE_WAY_COSINE = 0.5;

// The soft step.

/**
 * Hz. The rate of sub-steps that the default `subSteps` aims for, so a longer step gets more of them. At a lower rate,
 * stacks of small bodies collapse.
 */
export const SUB_STEP_RATE = 240;

/**
 * The period, in sub-steps, of the stiffest soft constraint: 60 Hz by default. Joints have it, and so do contacts with
 * immovable bodies. It is the least period of a user's spring, and the greatest length of a group's slice. With a
 * shorter period constraints shake, and with a longer one a loaded chain stretches.
 */
export const STIFF_PERIOD = 4;

/**
 * The period, in sub-steps, of contacts between dynamic bodies: 40 Hz by default. With a shorter one, a large pile is
 * slow to settle.
 */
export const CONTACT_PERIOD = 6;

/** The damping ratio of contacts. If it is smaller, piles wobble. If it is larger, overlap takes longer to go. */
export const CONTACT_DAMPING_RATIO = 10;

/**
 * The damping ratio of joints. If it is smaller, a loaded chain vibrates. If it is larger, a gap takes longer to close.
 */
export const JOINT_DAMPING_RATIO = 2;

/**
 * Makes a motor joint slightly soft. This times its correction factor is the share of its impulse that it gives up,
 * like Box2D's impulse scale. If it is smaller, a chain of motor joints oscillates.
 */
export const CORRECTION_SOFTNESS = 0.25;

/**
 * m/s. The greatest speed at which overlap is pushed out. If it is larger, bodies that are created overlapping fly
 * apart.
 */
export const MAX_PUSH_SPEED = 3;

// Sleep.

/**
 * s. The time that loads take to build up or die away. An island sleeps once it has rested for this long, and a joint's
 * load counts as unknown until it is this old. If it is shorter, a pendulum falls asleep at the end of its swing.
 */
export const SETTLING_TIME = 0.5;

/**
 * s. The time scale on which small motions are damped. The default restitution threshold is the speed of a fall this
 * long. The manifold of a body that rocks slowly is taken up to this far ahead, which damps the rocking. If it is
 * shorter, piles do not settle.
 */
export const QUIET_TIME = 0.1;

/** m/s. The default speed below which a body rests. */
export const SLEEP_SPEED = 0.05;

/** Islands are tested for sleep once in this many steps. */
export const SLEEP_INTERVAL = 4;

// Which bodies leave the SIMD solver for the direct one. solver/assembly/islands.ts makes the choice.

/**
 * m. The default `loadTolerance`. It is also the widest gap that position correction leaves in a joint. A smaller value
 * costs time, and a larger one can be seen.
 */
export const LOAD_TOLERANCE = 0.004;

/**
 * The weight of a passing error against a lasting sag. It applies to the compression under a blow, and to a joint's
 * present gap. If it is larger, every landing goes to the direct solver.
 */
export const BRIEF_SHARE = 0.1;

/**
 * A joint goes to the direct solver if the angular part of its inverse effective mass is this many times the linear
 * part, as on a long lever arm. If it is larger, a spring at such an anchor shakes.
 */
export const MAX_LEVERAGE = 50;

/**
 * In an island whose constraint graph has more loops than this, only bodies that are strained far more than the rest go
 * to the direct solver. If it is larger, the cost of factoring grows faster than the island.
 */
export const MESH_LOOPS = 350;

/**
 * This many loops of joints count as one loop of contacts. Contacts cost more, since they have more rows, and those
 * switch on and off.
 */
export const JOINT_LOOPS = 5;

/**
 * A mechanism with up to this many closed loops of joints goes to the direct solver as a whole. One with more is taken
 * for a net, which spreads its loads. If it is smaller, a truss shakes. A larger value costs time.
 */
export const CHAIN_LOOPS = 64;

// How a group is solved.

/** The most Newton steps in one solve. With fewer, a blow on a stack is left unresolved. More would seldom be used. */
export const NEWTON_STEPS = 4;

/**
 * m/s. The residual speed at which a contact counts as separating, or friction as slipping. The weights of inequality
 * constraints are smoothed over this range. A smaller one takes more Newton steps, and with a larger one loaded bodies
 * creep.
 */
export const YIELD_SPEED = 0.001;

/**
 * A row's weight in the Newton matrix is at most this many times the mass of its group. If it is larger, the matrix of
 * a long truss is too ill-conditioned for doubles.
 */
export const MAX_WEIGHT = 1e6;

/** The share of a speed or a mass that a Newton step can tell from rounding. */
export const RESOLUTION = 1e-11;

/**
 * A group's rows have the compliance of a soft constraint that holds the group's whole mass, times a factor that grows
 * with its redundant constraints, up to this. If it is smaller, the load gathers on a few of those constraints.
 */
export const MAX_GIVE = 8;

/**
 * The compliance of an inequality constraint that has yet to touch, times the mass of its group. If it is smaller,
 * Newton steps flip between sets of active constraints. If it is larger, a blow sinks in.
 */
export const SLACK_GIVE = 0.0005;

/**
 * The share of its compliance that a row keeps in the relax pass. If it is smaller, redundant joints build up large
 * forces that cancel each other.
 */
export const RELAX_GIVE = 0.3;

/**
 * s. A chain that is taut between two anchors gets a damping coefficient of up to this times its geometric stiffness.
 * If it is smaller, a bridge vibrates and stays awake. If it is larger, a swing slows down.
 */
export const SPAN_DAMPING = 0.012;

/**
 * The most parts into which a fast rotation is cut: the slices of one sub-step, or the hops of a body on a turning face
 * in one step. A larger value costs time where a body spins very fast.
 */
export const MAX_PARTS = 8;

/**
 * m/s². A typical gravity, which gives a scale to forces even in a world that has none. A kinematic body squeezes a
 * trapped group with at most the group's mass times the sum of gravity and this. If it is larger, bodies shoot out of a
 * wedge.
 */
export const TYPICAL_GRAVITY = 10;

// Impacts.

/**
 * The default `maxImpactsPerBody`. With 8, piles stay overlapped, and with 16, bounces are lost. A body that has used up its
 * impacts waits in place. Any contact can still push it aside this many times, and continuous pairs as many times
 * again.
 */
export const IMPACT_BUDGET = 32;

/**
 * A body that is this many times lighter than another cannot use up the other's impacts. An impact on a heap also stops
 * gathering bodies at this many times the striker's mass. If it is larger, a spray of grit halts a boulder.
 */
export const SLIGHT_RATIO = 8;

/**
 * An island with more bodies than this is a heap, and one impact gathers at most this many. An island may also sag by
 * one more `loadTolerance` for each this many loops of contacts. If it is larger, a single impact can take a long time.
 */
export const HEAP_BODIES = 32;
