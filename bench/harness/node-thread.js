/** Both ends of a Node worker that holds a trial. */
import { once } from 'node:events';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { threadClock } from './thread-clock.js';
import { Trial } from './trial.js';

export function spawnThread() {
  const worker = new Worker(new URL(import.meta.url));
  return {
    async ask(message) {
      worker.postMessage(message);
      const [reply] = await once(worker, 'message');
      return reply;
    },
    stop: () => worker.terminate(),
  };
}

/** A trial in this very thread, where a profiler or V8's tracing flags see it. */
export function spawnInline() {
  const trial = new Trial(threadClock());
  return { ask: (message) => trial.answer(message), stop() {} };
}

if (!isMainThread) {
  const trial = new Trial(threadClock());
  parentPort.on('message', async (message) => parentPort.postMessage(await trial.answer(message)));
}
