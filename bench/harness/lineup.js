/** Turns a command's arguments into who races on what. */
import { engines } from '../engines/index.js';
import { mainScenes, scenes, suites } from '../scenes/index.js';
import { choose, refuse } from './command.js';

/** The flags that every speed table takes. */
export const LINEUP_OPTIONS = {
  engines: { type: 'string' },
  all: { type: 'boolean' },
  quick: { type: 'boolean' },
  stages: { type: 'boolean' },
  floors: { type: 'boolean' },
  soft: { type: 'boolean' },
  full: { type: 'boolean' },
  scale: { type: 'string', default: '1' },
};

function chooseScenes(names, scale) {
  const canRun = (name) => scale === 1 || !scenes[name].fixedSize;
  const chosen = choose('scene', names, { ...scenes, ...suites }, Object.keys(mainScenes).filter(canRun));
  const sceneNames = chosen.flatMap((name) => (name in suites ? Object.keys(suites[name].scenes) : name));
  const unscalable = sceneNames.find((name) => !canRun(name));
  if (unscalable) refuse(`The scene "${unscalable}" has one size, so it does not take --scale.`);
  return [...new Set(sceneNames)];
}

/** planck and matter-js take minutes on the large scenes, and so does Rapier on those of one size. */
function usualEngines({ rival = 'box2d', fixedSize }, { all, quick }) {
  if (all) return Object.keys(engines);
  if (quick) return ['carom', rival];
  return ['carom', 'box2d', 'box2d-threads', ...(fixedSize ? [] : ['rapier', 'rapier-simd'])];
}

/** With `threads` false, an engine that starts threads of its own runs only if it is named. */
export function readLineup(options, { threads = true } = {}) {
  const { full, stages, soft } = options;
  const scale = Number(options.scale);
  if (!(scale > 0 && Number.isFinite(scale)))
    refuse(`--scale must be a positive number, not "${options.scale}".`);

  function enginesFor(scene) {
    const usual = usualEngines(scenes[scene], options).filter((name) => threads || !engines[name].threaded);
    return choose('engine', options.engines?.split(','), engines, usual);
  }

  const sceneNames = chooseScenes(options.names, scale);
  const engineNames = Object.keys(engines).filter((name) =>
    sceneNames.some((scene) => enginesFor(scene).includes(name)),
  );
  return {
    sceneNames,
    engineNames,
    peerPackages: engineNames.flatMap((name) => engines[name].packageName ?? []),
    entrantsFor: (scene) => enginesFor(scene).map((engine) => ({ engine, scene, scale, full, stages, soft })),
  };
}
