import type { Bill } from '../../model/cost.ts';
import { formatMoney, formatNumber } from '../../model/format.ts';
import { table } from '../terminal/table.ts';

export function billText(bill: Bill): string {
  return table(billRows(bill));
}

/** The total, then its items. */
export function billRows(bill: Bill): string[][] {
  const items: [string, number][] = [
    [`VMs, ${formatNumber(bill.billedVmSeconds / 3600)} h billed`, bill.vms],
    ['Link', bill.link],
    ['Egress, to the cloud', bill.egressUp],
    ['Egress, from the cloud', bill.egressDown],
    ['Storage', bill.storage],
  ];
  return [
    ['Cost', formatMoney(bill.total, bill.currency)],
    ...items
      .filter(([, amount]) => amount > 0)
      .map(([name, amount]) => [`  ${name}`, formatMoney(amount, bill.currency)]),
  ];
}
