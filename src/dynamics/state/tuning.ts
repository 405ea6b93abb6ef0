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
export const MENDING_GIVE = 0.25;

/** A chain is solved exactly if it holds a body this many times its lightest link. Less costs time; more, stretch. */
export const CHAIN_MASS_RATIO = 8;

/** The share of its gaps that such a chain closes in a sub-step. Less shows them when it whips; more overshoots. */
export const CHAIN_CORRECTION = 0.8;

/** How much it gives, against the response of one joint. Less lets a taut chain between two walls pull without end. */
export const CHAIN_GIVE = 1e-3;

/** m/s. Overlap is undone no faster than this. More flings apart bodies that are created overlapping. */
export const MAX_PUSH_SPEED = 3;

/** m/s. A contact whose friction changes a speed by more than this is relaxed again. More lets a sliding box hop as it lands. */
export const NOTICEABLE_SPEED = 0.1;

/** s. By default, an impact bounces if it is faster than a fall this long. Less keeps piles from settling. */
export const BOUNCE_FALL_TIME = 0.1;

/** Impacts for one body in one step. 8 leaves overlaps in piles, and 16 loses bounces. */
export const IMPACT_BUDGET = 32;

/** Further impacts in which a body that has spent its budget can be shoved by what cannot give way. */
export const SHOVE_BUDGET = 16;

/** The same, those included, by static and kinematic bodies. Less lets a shaken box lose its load. */
export const WALL_SHOVE_BUDGET = 64;

/** An impact is free for a body this many times the heavier, or grit could bring a boulder to a halt. */
export const FREE_IMPACT_RATIO = 8;

/** After this many impacts in a step a body is rattling. More lets one that is caught between two eat its budget. */
export const RATTLE_IMPACTS = 4;

/** Rattling bodies are resolved together up to this many contacts. More lets one hit take in a whole pile. */
export const RATTLE_CONTACTS = 6;

/**
 * A body is jammed once 1 - restitution, summed over its impacts with other loose bodies in one step, passes
 * this. Jammed bodies do not bounce off each other. More spends thousands of impacts on a pile that ends
 * up at rest all the same; less deadens a break in billiards.
 */
export const JAM_LOSS = 1;

/** A body with more pairs than this changes course only RATTLE_IMPACTS times a step: each time re-sweeps them all. */
export const BUSY_PAIRS = 48;

/** s. How long an island must rest before it sleeps. Less stops a pendulum at the end of its swing. */
export const TIME_TO_SLEEP = 0.5;

/** m/s. The default speed below which a body rests. */
export const SLEEP_SPEED = 0.05;

/** Islands are looked for once in this many steps. */
export const SLEEP_INTERVAL = 4;

/** A one-way collider is solid where the normal is within 60° of its side. */
export const ONE_WAY_COSINE = 0.5;
