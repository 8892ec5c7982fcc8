import type { Coordinates } from '../../study/sweep/result.ts';
import { oneLine } from '../terminal/text.ts';

/** `offPremise.vms=12 link.bandwidth=1Gbps`, each as --set takes it. */
export function settingsText({ labels }: Coordinates): string {
  const settings = Object.entries(labels).map(([path, label]) => `${path}=${label}`);
  return oneLine(settings.join(' '));
}
