import { openSync, readSync } from 'node:fs';

function processClock() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * Returns a function that reads the calling thread's CPU time, in milliseconds. Only Linux tells it; elsewhere
 * the function reads the whole process's, in which one engine at a time is at work.
 */
export function threadClock() {
  let file;
  try {
    file = openSync('/proc/thread-self/schedstat');
  } catch {
    return processClock;
  }
  const text = Buffer.alloc(80);
  function read() {
    // Asking for the process's time makes the scheduler bring this thread's up to date.
    process.cpuUsage();
    const length = readSync(file, text, 0, text.length, 0);
    return parseInt(text.toString('latin1', 0, length)) / 1e6;
  }
  const first = read();
  return first > 0 && read() > first ? read : processClock;
}
