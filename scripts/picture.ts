// Redraws the README's picture from the page of a run: BURSTSIM_CHROMIUM=/usr/bin/chromium npm run picture
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { launchChromium, openReport } from '../test/io/report/browser.ts';

const PAGE = '.cache/picture.html';
const WIDTH = 1060;

mkdirSync('.cache', { recursive: true });
execFileSync(process.execPath, ['dist/burstsim.cjs', 'run', 'scenarios/pagerank.yaml', '--report', PAGE]);
const browser = await launchChromium();
try {
  const { page, problems } = await openReport(browser, PAGE, WIDTH);
  if (problems.length > 0) throw new Error(problems.join('\n'));
  const { y, height } = (await page.locator('figure').first().boundingBox())!;
  const clip = { x: 0, y: 0, width: WIDTH, height: y + height + 8 };
  await page.screenshot({ path: 'docs/report.png', fullPage: true, clip });
} finally {
  await browser.close();
}
