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

/** A body that goes this many times its extent in a step needs no manifold with terrain that is new to it. */
export const FLY_BY_RUN = 8;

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

/** m. An island is solved exactly if a soft contact would sag further under its load. Less costs time; more shows. */
export const MAX_CONTACT_SAG = 0.004;

/** The same, as a share of the body's extent. More lets small bodies sink into each other. */
export const MAX_SAG_SHARE = 0.1;

/** m. The same for a joint. More lets a rope of many stretch. */
export const MAX_JOINT_SAG = 0.002;

/** m. The same for the gap that a blow opens in a joint. Less solves every ragdoll exactly as it lands. */
export const MAX_JOINT_ERROR = 0.05;

/** m. A joint that would end a step further open is shut by moving its bodies. Less slows every landing of a ragdoll. */
export const MAX_JOINT_GAP = 0.07;

/** An island is solved exactly for a spring whose anchors meet this many times less mass than the bodies have. More lets it add energy. */
export const MAX_SPRING_LEVERAGE = 30;

/** One body is heavy against another from this ratio of their masses. */
export const HEAVY_RATIO = 2.9;

/** An island with loops is solved exactly only if its masses span this ratio. Less makes ordinary heaps pay. */
export const UNLIKE_RATIO = 15;

/** In a busy world they must span this ratio. Less slows every level of rubble. */
export const CRUSHING_RATIO = 100;

/** Or if a joint has given this many times what is allowed. Less solves heaps of ragdolls exactly. */
export const GRAVE_STRAIN = 30;

/** m/s. A heap in which a body moves faster is left to the soft solver, since nobody could see it give. */
export const MAX_HEAP_SPEED = 8;

/** m/s. The same for a short stack of like bodies and, in a busy world, for a tall one. More takes a jostling crowd, or boxes as they land, for one. */
export const MAX_COLUMN_SPEED = 1;

/** Larger islands stay with the soft solver, since even looking at them would take much of the budget. */
export const MAX_EXACT_BODIES = 400;

/** The operations, of a nanosecond or two each, that the exact solver may spend on islands in a step. */
export const EXACT_BUDGET = 6_000_000;

/** With no more awake bodies than this, all of a budget may go on errors that barely show. More slows middling scenes. */
export const QUIET_BODIES = 200;

/** In a busier world, about this many operations for each awake body may. More slows large scenes. */
export const SPARE_WORK = 60;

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

/** The operations that the impact stage may spend for each awake body. Less loses bounces in a dense gas. */
export const IMPACT_WORK = 4000;

/** A world counts as having this many more bodies. Less loses bounces in a small room of very fast bodies. */
export const IMPACT_WORK_BODIES = 2000;

/** The operations that impacts on held bodies may take in a step, besides. More lets one step take long. */
export const GROUP_BUDGET = 4_000_000;

/** The part of that which only joints and lively bounces may use, however busy the world. Less lets a pinball die. */
export const GROUP_RESERVE = 250_000;

/** An impact is free for a body this many times the heavier, or grit could bring a boulder to a halt. */
export const FREE_IMPACT_RATIO = 8;

/** Once this many pairs have been searched again for a body, free impacts leave its path alone. More is quadratic. */
export const MAX_SEARCHES = 128;

/** After this many impacts in a step a body is rattling. More lets one that is caught between two eat its budget. */
export const RATTLE_IMPACTS = 4;

/** An island of more bodies is a heap, and an impact takes in no more. More lets one hit take a long time. */
export const HEAP_BODIES = 32;

/**
 * A body is also in a heap once 1 - restitution, summed over its impacts with other loose bodies in one step, passes
 * this. More spends thousands of impacts on a pile that comes to rest all the same; less deadens a break in billiards.
 */
export const HEAP_LOSS = 1;

/** Up to this many hits on heaps in a step take in what holds the struck body. More slows a heap under rain. */
export const MAX_HEAP_IMPACTS = 8;

/** What a kinematic body squeezes leaves at up to this many times its speed. Less slows what a cam or a wedge throws. */
export const MAX_CRUSH_RATIO = 3;

/** A squeeze is followed through this many bodies. More costs time in a mixer, whose heap gives way by itself. */
export const MAX_CRUSH_BODIES = 128;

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
