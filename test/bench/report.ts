// Measures the pages of large runs, and writes results/report.md. Run it on an idle machine, after npm run build.
import { mkdirSync, statSync } from 'node:fs';
import { median } from 'd3-array';
import { format, resolveConfig } from 'prettier';
import { writeFileAtomic } from '../../io/write-file.ts';
import { formatBytes, formatCount, formatNumber } from '../../model/format.ts';
import { launchChromium, openReport } from '../io/report/browser.ts';
import { hardware, measureRepeatedly } from './measure.ts';

const REPEATS = Number(process.env.REPEATS ?? 3);
const OUTPUT = 'results/report.md';
const PAGE = '.cache/report.html';
const LARGE = 'test/bench/workloads/large.yaml';

const mapsOnly = (tasks) => [
  LARGE,
  '--set',
  `workload.jobs.0={ map: { tasks: ${tasks}, time: { mean: 20 s, sd: 5 s } } }`,
];

const CASES = [
  ['`kmeans`, each task a bar', ['kmeans']],
  ['`large`', [LARGE]],
  ['As many maps as are kept singly', mapsOnly(38_900)],
  ['Five times that, as totals', mapsOnly(200_000)],
];

function simulate(args) {
  return measureRepeatedly(
    [process.execPath, 'dist/burstsim.cjs', 'run', ...args, '--no-compare', '--json'],
    REPEATS,
  );
}

/** By the page's own clock, which starts with the navigation. */
async function browse(browser) {
  const { page, problems } = await openReport(browser, PAGE);
  const painted = () =>
    page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now())))),
    );
  // Scrolling hides the details, so it must be over before the pointer moves.
  const linkLane = page.locator('.plot').nth(2);
  await linkLane.evaluate((lane) => lane.scrollIntoView({ block: 'center' }));
  await painted();
  await linkLane.hover();
  await page.getByRole('tooltip').waitFor();
  const usable = await painted();
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable');
  const { metrics } = await devTools.send('Performance.getMetrics');
  const beforeZoom = await painted();
  await page.getByRole('button', { name: 'Zoom in' }).dispatchEvent('click');
  const zoomed = await painted();
  await page.close();
  if (problems.length > 0) throw new Error(problems.join('\n'));
  const cpu = metrics.find(({ name }) => name === 'ProcessTime').value;
  return { usable: usable / 1000, cpu, zoom: (zoomed - beforeZoom) / 1000 };
}

const seconds = (value) => `${formatNumber(Number(value.toPrecision(2)))} s`;
const line = (cells) => `| ${cells.join(' | ')} |`;
const machine = hardware();
const rows = [];

mkdirSync('.cache', { recursive: true });
const browser = await launchChromium();
try {
  for (const [name, args] of CASES) {
    const [plain, reported] = [simulate(args), simulate([...args, '--report', PAGE])];
    const visits = [];
    while (visits.length < REPEATS) visits.push(await browse(browser));
    rows.push([
      name,
      formatCount(JSON.parse(plain.stdout).attempts.succeeded),
      formatBytes(statSync(PAGE).size),
      seconds(median(visits, ({ usable }) => usable)),
      seconds(median(visits, ({ cpu }) => cpu)),
      seconds(median(visits, ({ zoom }) => zoom)),
      `${seconds(plain.cpuSeconds)}, ${seconds(reported.cpuSeconds)}`,
      `${formatBytes(plain.peakBytes)}, ${formatBytes(reported.peakBytes)}`,
    ]);
    console.error(line(rows.at(-1)));
  }
} finally {
  await browser.close();
}

const header = [
  'Run',
  'Tasks',
  'Page',
  'Usable after',
  'Processor until then',
  'Zoom',
  'Writing, processor',
  'Writing, memory',
];
const text = `# Size and speed of reports

Written by \`BURSTSIM_CHROMIUM=/usr/bin/chromium npx tsx test/bench/report.ts\`, after \`npm run build\`.

${machine}
Software: Node ${process.versions.node}, and headless Chromium ${browser.version()} without a GPU.

${[header, header.map((_, column) => (column === 0 ? '---' : '---:')), ...rows].map(line).join('\n')}

A page is usable once every chart is drawn, the pointer has moved onto one, and its details are painted; the
time counts from the start of navigation, and the processor time is that of the page's process.
Zoom is from a click on that button until the new timeline is painted.
The last two columns are of \`burstsim run --no-compare\`, without and with \`--report\`. The runs of maps alone are on
the cluster of [\`large\`](../${LARGE}). Times are medians of ${REPEATS}.
`;
writeFileAtomic(OUTPUT, await format(text, { ...(await resolveConfig(OUTPUT)), filepath: OUTPUT }));
