import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Hadoop } from './hadoop.ts';
import { buildArchive, buildJars, CALIBRATION_JAR, isInstalled, listingFlags } from './java.ts';
import type { ClusterSpec } from './settings.ts';
import { Testbed } from './testbed.ts';

/** Fetches Hadoop, and runs one small job to learn which classes are worth archiving. */
export async function install(spec: ClusterSpec, logsTo: string): Promise<void> {
  if (isInstalled()) return;
  buildJars();
  const lists = mkdtempSync(join(tmpdir(), 'burstsim-classes-'));
  try {
    // One VM, since JVMs on two would have the same process ids and so share a list.
    const small = { ...spec, onPremiseVms: 1, offPremiseVms: 0, javaFlags: listingFlags(lists) };
    await Testbed.with(small, logsTo, async (testbed) => {
      const hadoop = new Hadoop(testbed);
      await hadoop.startOnPremise();
      await hadoop.loadText('/input', 2 * spec.blockBytes);
      await hadoop.joinOffPremise();
      const sizes = ['-Dburstsim.shuffle=1m', '-Dburstsim.output=1m'];
      await hadoop.runJar(CALIBRATION_JAR, [...sizes, '/input', '/output']);
    });
    buildArchive(lists);
  } finally {
    rmSync(lists, { recursive: true });
  }
}
