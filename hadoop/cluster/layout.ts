export type Site = 'on' | 'off';

export interface Machine {
  name: string;
  address: string;
  site: Site;
}

export const RACKS: Record<Site, string> = { on: '/on-premise', off: '/off-premise' };

/** Runs the NameNode, the ResourceManager and the client, and no tasks. */
export const MASTER: Machine = { name: 'master', address: '10.77.0.1', site: 'on' };

/** The VMs of a site, named on1, on2, ... or off1, off2, ... */
export function vmsAt(site: Site, count: number): Machine[] {
  return Array.from({ length: count }, (_, index) => ({
    name: `${site}${index + 1}`,
    address: `10.77.${site === 'on' ? 1 : 2}.${index + 1}`,
    site,
  }));
}
