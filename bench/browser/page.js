/** The page's script: it offers `race(entrants)` to the command that drives the browser. */
import { race } from '../harness/race.js';

function spawnWorker() {
  const worker = new globalThis.Worker('/worker.js', { type: 'module' });
  const crash = new Promise((resolve) => {
    worker.onerror = ({ message }) => resolve({ failure: { fault: `its worker failed: ${message}` } });
  });
  return {
    ask(message) {
      worker.postMessage(message);
      return Promise.race([
        crash,
        new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data))),
      ]);
    },
    stop: () => worker.terminate(),
  };
}

globalThis.race = (entrants) => race(entrants, spawnWorker);
