// Figures for people to read. These avoid Intl, whose first use costs more than a small simulation.

/** `1,234,567`, rounded to a whole number. */
export function formatCount(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** Three significant digits, or the whole number where that has more: `0.0123`, `45.7`, `1,235`. */
export function formatNumber(value: number): string {
  return Math.abs(value) >= 100 ? formatCount(value) : String(Number(value.toPrecision(3)));
}

/** `1 VM`, `12 VMs`. */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

/** `a, b and c`. */
export function formatList(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** A share of one as `87%` or `4.5%`. */
export function formatPercent(share: number): string {
  const percent = share * 100;
  const nearAnEnd = Math.abs(percent) < 10 || (percent > 99 && percent < 100);
  return `${nearAnEnd ? Number(percent.toFixed(1)) : formatCount(percent)}%`;
}

/** An error, as a share of the true value: `+4.5%`, `-12%`, `0%`. */
export function formatSignedPercent(share: number): string {
  const size = formatPercent(Math.abs(share));
  return size === '0%' ? size : `${share < 0 ? '-' : '+'}${size}`;
}

const CLOCK_UNITS = [
  { major: 'min', minor: 's', minorSeconds: 1, perMajor: 60, mostMajor: 60 },
  { major: 'h', minor: 'min', minorSeconds: 60, perMajor: 60, mostMajor: 48 },
  { major: 'd', minor: 'h', minorSeconds: 3600, perMajor: 24, mostMajor: Infinity },
];

/** `250 ms`, `42.3 s`, `12 min 5 s`, `3 h 20 min`, `4 d 6 h`. */
export function formatDuration(seconds: number): string {
  if (seconds === Infinity) return 'for ever';
  if (seconds < 0) return `-${formatDuration(-seconds)}`;
  if (seconds >= 1e-6 && seconds < 0.9995) return `${formatNumber(seconds * 1000)} ms`;
  for (const { major, minor, minorSeconds, perMajor, mostMajor } of seconds < 59.95 ? [] : CLOCK_UNITS) {
    const minors = Math.round(seconds / minorSeconds);
    const [whole, rest] = [Math.floor(minors / perMajor), minors % perMajor];
    if (whole < mostMajor) return `${formatCount(whole)} ${major}${rest > 0 ? ` ${rest} ${minor}` : ''}`;
  }
  return `${formatNumber(seconds < 1e-6 ? 0 : seconds)} s`;
}

/** A pair of bounds: `12 min 3 s to 16 min 8 s`. */
export function formatSpan(fromSeconds: number, toSeconds: number): string {
  return `${formatDuration(fromSeconds)} to ${formatDuration(toSeconds)}`;
}

/** Decimal units, as links and bills count them: `2.8 GB`. */
export function formatBytes(bytes: number): string {
  return withPrefix(bytes, 'B');
}

/** In bits, as links are sold: `100 Mbps`. */
export function formatRate(bytesPerSecond: number): string {
  return withPrefix(bytesPerSecond * 8, 'bps');
}

const PREFIXES = ['', 'k', 'M', 'G', 'T', 'P'];

function withPrefix(value: number, unit: string): string {
  let power = 0;
  while (power < PREFIXES.length - 1 && Math.abs(value) >= 999.5 * 1000 ** power) power++;
  return `${formatNumber(value / 1000 ** power)} ${PREFIXES[power]}${unit}`;
}

/** To the cent, or to three digits below one: `1,234.50 USD`, `0.0412`. */
export function formatMoney(amount: number, currency = ''): string {
  if (amount < 0.9995) return `${amount === 0 ? 0 : amount.toPrecision(3)} ${currency}`.trimEnd();
  const [whole, cents] = amount.toFixed(2).split('.');
  return `${formatCount(Number(whole))}.${cents} ${currency}`.trimEnd();
}

/** A user's text in quotes, cut short if it is long. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text);
}
