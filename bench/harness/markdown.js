/** Tables are printed a row at a time, as results come in. */

export const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

export function printHeader(titles) {
  printRow(titles);
  printRow(titles.map(() => '---'));
}

/** So many significant figures, with no exponent, or a dash for no value. */
export const figure = (value, digits = 3) =>
  value === undefined ? '–' : value >= 10 ** digits - 0.5 ? value.toFixed(0) : value.toPrecision(digits);

export const verdict = (isMet) => (isMet ? 'yes' : '**no**');
