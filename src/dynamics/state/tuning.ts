// Every figure that shapes the simulation, in metres and seconds. `Settings` scales the lengths to the
// world's units. Each comment says what goes wrong if the figure is changed.

/** m. Overlap too small to see. Less makes resting bodies fight over it; more shows. */
export const SLOP = 0.005;

/** m. Pairs this near are solved before they touch. Less lets a jolt overlap them; more costs time. */
export const CONTACT_MARGIN = 0.02;

/** m. An impact is placed this exactly. Less costs rounds of the search, and meets rounding far from the origin. */
export const IMPACT_TOLERANCE = 1e-6;

/** m. Points this near to touching take part in an impact. Less splits a flat hit in two. */
export const TOUCH_DISTANCE = 1e-4;

/** m. Room around a collider's bounds. Less refits them more often; more makes idle pairs. */
export const BOUNDS_MARGIN = 0.05;

/** The same, as a share of the collider's inner radius, where that is less. */
export const BOUNDS_SHARE = 0.1;

/** The box of a collider with no pairs has room for this many more steps of its motion. More makes idle pairs. */
export const LOOKAHEAD_STEPS = 3;

/** The same, in inner radii at most. A collider with pairs gets less. */
export const MAX_LOOKAHEAD = 2.5;

/** A box is shrunk once its perimeter is this many times that of a new one. Less shrinks it again and again. */
export const MAX_BOX_SLACK = 1.12;

/** A body that goes this many times its radius along both axes in a step is paired along its path. Less costs searches. */
export const CORRIDOR_RUN = 4;

/** A tree is sorted once searches have opened this many nodes for each leaf. More slows them; less sorts too often. */
export const TREE_SORT_WORK = 100;

/** m. A manifold is reused until its pair has shifted this far. Without reuse, tall columns buckle. */
export const RECYCLE_DISTANCE = 0.05;

/** The same, as a share of the smaller shape's inner radius. More lets small bodies hang off edges. */
export const RECYCLE_SHARE = 0.4;

/** The same for round shapes, whose normals turn as they shift. */
export const ROUND_RECYCLE_SHARE = 0.01;

/** rad. A manifold is reused until a body has turned this far. More leaves normals visibly stale. */
export const RECYCLE_ANGLE = 0.1;

/** A loose body with no more pairs than this is swept before the solver may stop it short. More costs time in heaps. */
export const UNCROWDED_PAIRS = 3;

/** Hz. Longer steps get more sub-steps by default, up to this rate. Less lets stacks of small bodies collapse. */
export const SUB_STEP_RATE = 240;

/** Contact springs swing once in this many sub-steps: 40 Hz by default. Fewer makes a large pile slow to settle. */
export const CONTACT_PERIOD = 6;

/** The same against immovable bodies. More lets a pile sink into the floor. */
export const FIRM_CONTACT_PERIOD = 4;

/** Less makes piles wobble; more slows the recovery from overlap. */
export const CONTACT_DAMPING_RATIO = 10;

/** Joints swing once in this many sub-steps. More lets a loaded chain stretch; fewer makes it shake. */
export const JOINT_PERIOD = 4;

/** Less lets a loaded chain ring; more slows the closing of a gap. */
export const JOINT_DAMPING_RATIO = 2;

/** A motor joint lets go of this share of its impulse, times its correction factor. Less lets a row of them wag. */
export const CORRECTION_SOFTNESS = 0.25;

/** A motor this near to its limit, as an angle or a length, has stalled there. Less keeps it awake. */
export const STALL_ROOM = 1e-4;

/** rad. A spring swings at most this far in a sub-step, as a joint's does. A stiffer one would shake a lattice apart. */
export const MAX_PHASE = 1.5707963267948966;

/** An arm's curved path is allowed for up to this many radians in a sub-step, squared. More would feed a wild spin. */
export const MAX_SQUARED_TURN = 0.1;

/** m. The default `loadTolerance`. Less costs time; more shows. */
export const LOAD_TOLERANCE = 0.004;

/** s. The loads in a new structure take this long to build up. Less lets a long truss drop before it is corrected. */
export const SETTLING_TIME = 0.4;

/** m/s. Overlap is undone no faster than this. More flings apart bodies that are created overlapping. */
export const MAX_PUSH_SPEED = 3;

/** m/s. A contact whose friction changes a speed by more than this is relaxed again. More lets a sliding box hop as it lands. */
export const NOTICEABLE_SPEED = 0.1;

/** s. By default, an impact bounces if it is faster than a fall this long. Less keeps piles from settling. */
export const BOUNCE_FALL_TIME = 0.1;

/** Impacts for one body in one step. 8 leaves overlaps in piles, and 16 loses bounces. */
export const IMPACT_BUDGET = 32;

/** Further impacts in which a waiting body gives way to what cannot. Less lets a shaken box lose its load. */
export const SHOVE_BUDGET = 64;

/** A striker this many times the lighter cannot make a body wait. More lets grit bring a boulder to a halt. */
export const FREE_IMPACT_RATIO = 8;

/** In inner radii: how deep a continuous pair may go, whatever the solver allows. Less costs impacts; at 1 it can tunnel. */
export const GUARD_DEPTH = 0.5;

/** An island of more bodies is a heap, and an impact takes in no more. More lets one hit take a long time. */
export const HEAP_BODIES = 32;

/**
 * A body is also in a heap once 1 - restitution, summed over its impacts with other loose bodies in one step, passes
 * this. More spends thousands of impacts on a pile that comes to rest all the same; less deadens a break in billiards.
 */
export const HEAP_LOSS = 1;

/** rad. A path that meets terrain at less than this angle grazes it. Less makes a fast box skip over flat tiles. */
export const GRAZING_ANGLE = 0.002;

/** A turning face strikes what it carries about this often in a step. More eats the budget; fewer shows as hops. */
export const HOPS = 8;

/** s. How long an island must rest before it sleeps. Less stops a pendulum at the end of its swing. */
export const TIME_TO_SLEEP = 0.5;

/** m/s. The default speed below which a body rests. */
export const SLEEP_SPEED = 0.05;

/** Islands are looked for once in this many steps. */
export const SLEEP_INTERVAL = 4;

/** A one-way collider is solid where the normal is within 60° of its side. */
export const ONE_WAY_COSINE = 0.5;

/** m/s². A held body that speeds up more gently counts as at rest. More freezes a slow pendulum at its turning point. */
export const LEAST_ACCELERATION = 0.0125;

// Which bodies are corrected.

/** m. A smaller body has a tolerance smaller in proportion. Less lets a stack of coins sink by their size. */
export const SMALL_EXTENT = 0.04;

/** A joint may give this many times less than a contact, since the gaps in a chain add up. */
export const JOINT_STRICTNESS = 1.4;

/** This share of a joint's present gap counts as give. More corrects every ragdoll that lands. */
export const GAP_STRAIN = 0.08;

/** A joint is corrected once an arm turns one radian in this many sub-steps. Fewer lets a whip gain energy. */
export const TURN_STRAIN = 10;

/** A spring is corrected where an arm makes its bodies this many times easier to move. More lets it shake. */
export const SPRING_LEVERAGE = 30;

/** The same for other joints. */
export const LOCK_LEVERAGE = 100;

/** The lanes stop a mass up to this many times that of the body in its way. More lets a heavy body sink in. */
export const HEAVY_RATIO = 3;

/** This share of how far a blow squeezes a body counts as give, since it is brief. More corrects every landing. */
export const BLOW_STRAIN = 0.12;

/** An island's tolerance grows by this share for each loop of contacts. Less corrects plain heaps. */
export const TOLERANCE_PER_LOOP = 0.04;

/** A load counts this many times for the other bodies of its island. Less leaves soft layers under it. */
export const LOAD_SPREAD = 3;

/** In an island with more loops, only bodies that stand out are corrected. More lets its cost outgrow its size. */
export const MESH_LOOPS = 350;

/** A closed chain with more loops is a net, which shares out its loads. Less lets a truss shake; more costs time. */
export const CHAIN_LOOPS = 64;

// How a group is solved.

/** Newton steps for one pass. Fewer leaves a blow on a stack unresolved; more is seldom used. */
export const NEWTON_STEPS = 4;

/** m/s. A row that is off by this speed has let go or slips. Less takes more steps; more lets loads creep. */
export const YIELD_SPEED = 0.001;

/** m/s. A pass ends once no row is off by this for each link of its group. More lets small mechanisms drift. */
export const SPEED_PER_LINK = 0.003;

/** m/s. The most that this comes to. The next pass takes up the rest. */
export const MAX_SPEED_ERROR = 0.15;

/** A redundant group is up to this many times as soft as the lanes are for its whole mass. Less lets its loads peak. */
export const MAX_GIVE = 8;

/** The same for a stop that has yet to touch. Less makes the steps waver between stops; more lets a blow sink in. */
export const SLACK_GIVE = 0.0005;

/** The relax pass keeps this share of the softness. Less gives redundant joints forces that cancel. */
export const RELAX_GIVE = 0.3;

/** m/s. Pushing out faster than this is taken back in every sub-step, and slower only in the last. */
export const REBOUND_SPEED = 0.5;

/** rad. A sub-step is cut into slices in which no arm turns further. More lets a fast joint open. */
export const SLICE_TURN = 0.15;

/** s. A taut span's damping, as a multiple of its geometric stiffness. Less keeps a bridge awake; more slows a swing. */
export const SPAN_DAMPING = 0.012;

/** The most slices. More costs time where a body spins wildly. */
export const MAX_SLICES = 8;

/** m/s². A kinematic body accelerates a whole group no harder, once it has brought it to its speed. */
export const DRIVE_ACCELERATION = 1000;

/** m/s². It squeezes a group with its weight and the force for this much more. More shoots it out of a wedge. */
export const SQUEEZE_ACCELERATION = 10;

/** m. A joint that is open by more than this, beyond what its load explains, is shut by moving its bodies. */
export const OPEN_GAP = 0.002;

/** A calm group's slice is up to this many sub-steps long. Fewer costs time. */
export const LONG_SLICE = 4;

/** A large group's impact is solved to this share of its speed. Less costs Newton steps. */
export const IMPACT_PRECISION = 0.003;
