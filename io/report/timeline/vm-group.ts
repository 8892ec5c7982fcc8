/** VMs `first` to `first + vms - 1`, all of one site. */
export interface VmGroup {
  site: 'On-premise' | 'Off-premise';
  first: number;
  vms: number;
  slotsPerVm: number;
}

export function holds({ first, vms }: VmGroup, vm: number): boolean {
  return vm >= first && vm < first + vms;
}
