import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';

export const CHROMIUM = process.env.BURSTSIM_CHROMIUM;

export function launchChromium(): Promise<Browser> {
  if (!CHROMIUM) throw new Error('Set BURSTSIM_CHROMIUM to the path of Chromium or Chrome');
  return chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
}

/** Opens a report offline. `problems` gathers every error, warning, dialog and request from then on. */
export async function openReport(browser: Browser, file: string, width = 1200, deviceScaleFactor = 1) {
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ viewport: { width, height: 1000 }, deviceScaleFactor, offline: true });
  const problems: string[] = [];
  page.on('console', (message) => problems.push(`${message.type()}: ${message.text()}`));
  page.on('pageerror', (error) => problems.push(`exception: ${error.stack}`));
  page.on('request', (request) => request.url() === url || problems.push(`request: ${request.url()}`));
  page.on('dialog', (dialog) => {
    problems.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  await page.goto(url);
  return { page, problems };
}
