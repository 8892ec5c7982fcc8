/** Runs a network as the kernel does: `script` holds `{ at, act }` in order of time. */
export function drive(network, script, clock = { now: 0 }) {
  let step = 0;
  for (;;) {
    while (script[step]?.at === clock.now) script[step++].act();
    clock.now = Math.min(script[step]?.at ?? Infinity, network.nextFinish());
    if (clock.now === Infinity) return;
    network.advanceTo(clock.now);
  }
}
