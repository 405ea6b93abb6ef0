// Every figure that shapes the simulation, in metres and seconds. `Settings` scales the lengths to the
// world's units. Each comment says what the figure is, and what goes wrong if it is changed.

// What counts as small.

/** m. The overlap or gap that is too small to see. With less, resting bodies fight over it. */
export const SLOP = 0.005;

/** m. Pairs this near are solved before they touch, and a fat AABB has this much room. With less, a jolt overlaps them. */
export const CONTACT_MARGIN = 0.02;

/** m. How exactly an impact is placed. Less costs rounds of the search, and meets rounding far from the origin. */
export const IMPACT_TOLERANCE = 1e-6;

/** m or rad. Two surfaces this near touch, as does a joint its limit. With less, a flat hit is split in two. */
export const TOUCH_DISTANCE = 1e-4;

/** No margin, slack or tolerance is more than this share of a body's size. With more, coins sink into each other. */
export const SMALL_SHARE = 0.1;

/**
 * The share of its inner radius by which a shape may move before the geometry of a contact changes: a manifold is reused
 * no further, and a continuous pair goes no deeper. Less costs time; at 1, shapes can tunnel.
 */
export const DEEP_SHARE = 0.5;

/**
 * rad. A Jacobian is taken as constant over this turn: by a reused manifold, by a lane in a sub-step, and by a slice.
 * With more, normals go stale, fast joints open and a whip gains energy. Less costs time.
 */
export const SMALL_TURN = 0.1;

/** rad. The greatest turn for which a Jacobian is still a guide. Correcting for more would feed a wild spin. */
export const MAX_TURN = 0.3;

/** rad. A motion that meets a surface at less than this angle grazes it. With less, a fast box skips over flat tiles. */
export const GRAZING_ANGLE = 0.002;

/** m/s. An error of speed that shows. A pass of the solver that leaves less is not repeated. With more, a landing box hops. */
export const NOTICEABLE_SPEED = 0.15;

/** m/s². A body that speeds up more gently counts as at rest. More freezes a slow pendulum at its turning point. */
export const LEAST_ACCELERATION = 0.0125;

/** Masses or loads within this ratio are alike, and the lanes pass a load between them. With more, a heavy body sinks in. */
export const HEAVY_RATIO = 3;

// Pairs and manifolds.

/**
 * A fat AABB has room for this many steps of motion, and for at most this many inner radii. A collider that goes further
 * in one step is paired along its path. Less costs searches, and more makes idle pairs.
 */
export const LOOKAHEAD = 3;

/** A tree is sorted once searches have opened this many nodes for each leaf. More slows them; less sorts too often. */
export const TREE_SORT_WORK = 100;

/** m. A manifold is reused until its pair has shifted this far. Without reuse, tall columns buckle. */
export const RECYCLE_DISTANCE = 0.05;

/** The same as a share of the inner radius, for round shapes, whose normals turn as they shift. */
export const ROUND_RECYCLE_SHARE = 0.01;

/** A one-way collider is solid where the normal is within 60° of its side. */
export const ONE_WAY_COSINE = 0.5;

// The soft step.

/** Hz. Longer steps get more sub-steps by default, up to this rate. With less, stacks of small bodies collapse. */
export const SUB_STEP_RATE = 240;

/**
 * The period, in sub-steps, of the stiffest spring: 60 Hz by default. Joints and contacts on immovable bodies have it, a
 * user's spring is no stiffer, and a slice lasts at most this long. A shorter one shakes, and a longer one lets a loaded chain stretch.
 */
export const STIFF_PERIOD = 4;

/** The same for contacts between dynamic bodies: 40 Hz. With a shorter one, a large pile is slow to settle. */
export const CONTACT_PERIOD = 6;

/** With less, piles wobble; more slows the recovery from overlap. */
export const CONTACT_DAMPING_RATIO = 10;

/** With less, a loaded chain rings; more slows the closing of a gap. */
export const JOINT_DAMPING_RATIO = 2;

/** A motor joint lets go of this share of its impulse, times its correction factor. With less, a row of them wags. */
export const CORRECTION_SOFTNESS = 0.25;

/** m/s. Overlap is undone no faster than this. More flings apart bodies that are created overlapping. */
export const MAX_PUSH_SPEED = 3;

// Sleep.

/**
 * s. The time in which loads build up or die away. A joint is new for this long, and an island sleeps once it has rested
 * for this long. Less stops a pendulum at the end of its swing.
 */
export const SETTLING_TIME = 0.5;

/**
 * s. Small motions are damped on this scale of time: by default a fall this short ends with no bounce, and a slow rocking
 * is resisted as if it were this much further on. Less keeps piles from settling.
 */
export const QUIET_TIME = 0.1;

/** m/s. The default speed below which a body rests. */
export const SLEEP_SPEED = 0.05;

/** Islands are looked for once in this many steps. */
export const SLEEP_INTERVAL = 4;

// Which bodies are corrected.

/** m. The default `loadTolerance`, and the widest that a corrected joint is left open. Less costs time; more shows. */
export const LOAD_TOLERANCE = 0.004;

/** This share of a brief give counts as a lasting one: a blow's squeeze, or a joint's gap. More corrects every landing. */
export const BRIEF_SHARE = 0.1;

/** A joint is corrected where an arm makes its bodies this many times easier to move. With more, a spring there shakes. */
export const MAX_LEVERAGE = 50;

/** In an island with more loops of contacts, only bodies that stand out are corrected. More lets its cost outgrow its size. */
export const MESH_LOOPS = 350;

/** This many loops of joints cost as much as one of contacts, which has more rows, and rows that come and go. */
export const JOINT_LOOPS = 5;

/** A closed chain with more loops is a net, which shares out its loads. With less, a truss shakes; more costs time. */
export const CHAIN_LOOPS = 64;

// How a group is solved.

/** Newton steps for one pass. Fewer leaves a blow on a stack unresolved; more is seldom used. */
export const NEWTON_STEPS = 4;

/** m/s. A row that is off by this speed has let go or slips. Less takes more steps; with more, loads creep. */
export const YIELD_SPEED = 0.001;

/** A row weighs at most this many times the mass of its group. With more, a long truss is lost to rounding. */
export const MAX_WEIGHT = 1e6;

/** The share of a speed or a mass that a Newton step can tell from rounding. */
export const RESOLUTION = 1e-11;

/** A redundant group is up to this many times as soft as the lanes are for its whole mass. With less, its loads peak. */
export const MAX_GIVE = 8;

/** The same for a stop that has yet to touch. With less, the steps waver between stops; with more, a blow sinks in. */
export const SLACK_GIVE = 0.0005;

/** The relax pass keeps this share of the softness. Less gives redundant joints forces that cancel. */
export const RELAX_GIVE = 0.3;

/** s. A taut span's damping, as a multiple of its geometric stiffness. Less keeps a bridge awake; more slows a swing. */
export const SPAN_DAMPING = 0.012;

/**
 * A fast turn is followed in at most this many parts: slices of a sub-step, or hops on a turning face in a step. More
 * costs time where a body spins wildly.
 */
export const MAX_PARTS = 8;

/** m/s². A kinematic body squeezes a group with its weight and the force for this much more. More shoots it out of a wedge. */
export const SQUEEZE_ACCELERATION = 10;

// Impacts.

/**
 * The default `maxImpactsPerBody`: 8 leaves overlaps in piles, and 16 loses bounces. A waiting body can be shoved this
 * often by anything, and as often again by what may never pass through it.
 */
export const IMPACT_BUDGET = 32;

/** A striker this many times the lighter can neither make a body wait nor move a heap. With more, grit halts a boulder. */
export const SLIGHT_RATIO = 8;

/**
 * An island of more bodies is a heap, an impact takes in no more, and each this many loops of contacts add one
 * `loadTolerance` to what an island may give. More lets one hit take a long time.
 */
export const HEAP_BODIES = 32;

/** An impact whose rows come and go is solved to this share of its speed. Less costs Newton steps. */
export const IMPACT_PRECISION = 0.003;
