import { firefox } from 'playwright-core';
import { findProgram } from './find-program.mjs';

/** Starts the Firefox that $FIREFOX names, or the one on PATH, headless, over WebDriver BiDi. */
export function launchFirefox() {
  const executablePath = findProgram('FIREFOX', ['firefox', 'firefox-esr']);
  return firefox.launch({ channel: 'moz-firefox', executablePath });
}
