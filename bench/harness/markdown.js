/** Tables are printed a row at a time, as results come in. */

export const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

export function printHeader(titles) {
  printRow(titles);
  printRow(titles.map(() => '---'));
}

/** Three significant figures, or a dash for no value. */
export const figure = (value) =>
  value === undefined ? '–' : value >= 1000 ? value.toFixed(0) : value.toPrecision(3);

export const verdict = (isMet) => (isMet ? 'yes' : '**no**');
