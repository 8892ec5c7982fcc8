import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { scratch } from '../../scratch.ts';
import { CHROMIUM, launchChromium, openReport } from './browser.ts';
import { COMMANDS, FILES, HOSTILE, reportOf } from './samples.ts';

const set = (...assignments) => assignments.flatMap((assignment) => ['--set', assignment]);

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  let browser;
  beforeAll(async () => (browser = await launchChromium()) && undefined, 120_000);
  afterAll(() => browser?.close(), 120_000);

  async function open(args, { width = 1200, status = 0 } = {}) {
    const { path, scenario } = reportOf(scratch(FILES), args, { status });
    const { page, problems } = await openReport(browser, path, width);
    onTestFinished(() => page.close(), 60_000);
    const figure = page.locator('figure').first();
    const tip = page.getByRole('tooltip');
    const drawn = () => figure.locator('.drawing').evaluate((drawing) => drawing.textContent);
    return { page, problems, scenario, figure, tip, drawn };
  }

  /** Moves to the middle of a mark, or to the given shares of its width and height. */
  async function pointAt(page, mark, x = 0.5, y = 0.5) {
    await mark.evaluate((node) => (node.ownerSVGElement ?? node).scrollIntoView({ block: 'center' }));
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    const box = await mark.boundingBox();
    await page.mouse.move(box.x + x * box.width, box.y + y * box.height);
  }

  async function drag(page, plot, from, to) {
    await pointAt(page, plot, from);
    await page.mouse.down();
    await pointAt(page, plot, to);
    await page.mouse.up();
  }

  async function saved(page, button) {
    const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
    return readFileSync(await download.path(), 'utf8');
  }

  test.each([
    ['run', '.plot [fill="#14508c"] rect', `Job${HOSTILE}, iteration 1`, 0.5],
    ['sweep', '.plot circle', 'link.bandwidth=2Mbps', 0.5],
    ['plan', '.plot [fill="#d55e00"] path', 'offPremise.vms', 0.5],
    ['validate', '.plot [aria-label=rule] line', 'Seed ', 0.5],
    ['replay', '.plot [aria-label=line] path', '% of the jobs finish within', 0.01],
  ])(
    'the page of %s shows names as text, hovers, zooms, saves and fits a phone',
    async (kind, mark, detail, at) => {
      const { page, problems, scenario, figure, tip, drawn } = await open(COMMANDS[kind]);
      expect([await page.title(), await page.locator('h1').textContent()]).toEqual([HOSTILE, HOSTILE]);

      await pointAt(page, figure.locator(mark).first(), at, 1 - at);
      expect(await tip.textContent()).toContain(detail);

      const whole = await drawn();
      await drag(page, figure.locator('.plot').first(), 0.3, 0.6);
      expect(await drawn()).not.toBe(whole);
      await figure.getByRole('button', { name: 'Reset zoom' }).click();
      expect(await drawn()).toBe(whole);

      for (const button of await page.getByRole('button', { name: 'Save SVG' }).all()) {
        const svg = await saved(page, button);
        expect(svg).toContain('&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;');
        expect(svg).not.toMatch(/<(img|script|style)|NaN/);
        for (const [, id] of svg.matchAll(/url\(#([\w-]+)\)/g)) expect(svg).toContain(`id="${id}"`);
      }
      expect(await saved(page, page.getByRole('button', { name: 'Save scenario' }))).toBe(scenario);

      await page.setViewportSize({ width: 360, height: 700 });
      await page.waitForFunction(() => Number(document.querySelector('.plot').getAttribute('width')) < 340);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      expect(await page.locator('img').count()).toBe(0);
      expect(problems).toEqual([]);
    },
  );

  test('the buttons zoom and pan the tasks and the link together', async () => {
    const { figure, problems } = await open(COMMANDS.run);
    const axes = () => figure.locator('[aria-label="x-axis tick label"]').allTextContents();
    const seen = [await axes()];
    for (const name of ['Zoom in', 'Later', 'Zoom out']) {
      await figure.getByRole('button', { name }).click();
      seen.push(await axes());
    }
    expect(seen.map(([underTasks, underLink]) => underTasks === underLink)).toEqual([true, true, true, true]);
    expect(new Set(seen.map(String)).size).toBe(3);
    expect(seen[3]).toEqual(seen[0]);
    expect(problems).toEqual([]);
  });

  test('a large cluster is shown as rows of VMs, and a click on one opens its tasks', async () => {
    const large = set('onPremise.vms=240', 'offPremise.vms=0', 'workload.input=5GB');
    const { page, figure, tip, problems } = await open([...COMMANDS.run, ...large, '--no-compare']);
    await pointAt(page, figure.locator('.plot').first(), 0.12, 0.14);
    expect(await tip.textContent()).toMatch(/VMs0 to 19Map40 of 40 slots/);
    await page.mouse.down();
    await page.mouse.up();
    await pointAt(page, figure.locator('.plot [fill="#14508c"] rect').first());
    expect(await tip.textContent()).toMatch(/^Map \d+/);
    expect(problems).toEqual([]);
  });

  test('a saved chart is a picture that opens, even with control characters in its names', async () => {
    const names = ['--vary', `workload.jobs.0.name=${JSON.stringify([HOSTILE, 'a\u0001\uffff]]>'])}`];
    const args = [
      'sweep',
      'my.json',
      ...names,
      '--runs',
      '2',
      '--workers',
      '1',
      ...set('name="<!--\\0\\x01"'),
    ];
    const { page, figure, problems } = await open(args);
    const svg = await saved(page, figure.getByRole('button', { name: 'Save SVG' }));
    const blank = await browser.newPage();
    const width = await blank.evaluate(async (text) => {
      const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
      await image.decode();
      return image.naturalWidth;
    }, svg);
    await blank.close();
    expect(width).toBeGreaterThan(1000);
    expect(problems).toEqual([]);
  });

  test('the policy stops a script and a picture that are added to the page', async () => {
    const { page } = await open([...COMMANDS.run, '--no-compare']);
    const directive = await page.evaluate(() => {
      document.body.append(Object.assign(new Image(), { src: 'data:,' }));
      return new Promise((done) =>
        addEventListener('securitypolicyviolation', (event) => done(event.violatedDirective)),
      );
    });
    expect(directive).toBe('img-src');
    await expect(page.addScriptTag({ content: 'document.title = "ran"' })).rejects.toThrow();
    expect(await page.title()).toBe(HOSTILE);
  });

  const LOSS = set('faults.vmLosses=[{ at: 5 s, site: onPremise, vms: 2 }]');
  const QUICK = ['--runs', '2', '--workers', '1'];

  test.each([
    ['a run that fails', [...COMMANDS.run, ...LOSS], 1],
    [
      'a run of too many tasks to keep',
      [
        ...COMMANDS.run,
        '--no-compare',
        ...set('workload.jobs.0={ map: { tasks: 21000, time: 1 s } }', 'workload.input=0B'),
      ],
      0,
    ],
    ['a half-duplex link', [...COMMANDS.run, ...set('link.duplex=half', 'runtime.jobFiles=50MB')], 0],
    ['a sweep of one point', ['sweep', 'my.json', ...QUICK], 0],
    ['a sweep in which every run fails', [...COMMANDS.sweep, ...LOSS], 0],
    [
      'a plan that nothing meets',
      ['plan', 'my.json', ...QUICK, '--vary', 'offPremise.vms=2,4', '--deadline', '1s', '--budget', '0.01'],
      0,
    ],
    ['a validation of one run', ['validate', 'my.json', '--runs', '1'], 0],
  ])('%s is drawn without a fault', async (_, args, status) => {
    const { page, problems } = await open(args, { status });
    expect(await page.locator('figure:has(.plot)').count()).toBe(
      await page.locator('section > figure').count(),
    );
    expect(
      await page
        .locator('body')
        .evaluate((body) => body.querySelector('header').outerHTML + body.querySelector('main').outerHTML),
    ).not.toMatch(/NaN|undefined|Infinity/);
    expect(problems).toEqual([]);
  });
});
