/** An item's place in one heap, by which it is found again. */
export class Ticket<Item> {
  index = -1;

  constructor(readonly item: Item) {}
}

/** A binary min-heap in which any item's key can be changed or removed without a search, as js-sdsl's cannot. */
export class Heap<Item> {
  size = 0;
  /** Infinity while it is empty. */
  minKey = Infinity;
  /** Never empty, so that V8 stores the keys as doubles from the first. */
  private readonly keys = [Infinity];
  private readonly tickets: Ticket<Item>[] = [];

  min(): Item {
    return this.tickets[0].item;
  }

  /** The children of `index` are at 2 × index + 1 and + 2. Past the end, the key is Infinity. */
  keyAt(index: number): number {
    return index < this.size ? this.keys[index] : Infinity;
  }

  itemAt(index: number): Item {
    return this.tickets[index].item;
  }

  /** Inserts the item, or changes its key. */
  set(ticket: Ticket<Item>, key: number): void {
    if (ticket.index < 0) {
      if (this.size === this.tickets.length) this.grow(ticket);
      ticket.index = this.size++;
    }
    this.keys[ticket.index] = key;
    this.sift(ticket, ticket.index);
  }

  remove(ticket: Ticket<Item>): void {
    const hole = ticket.index;
    if (hole < 0) return;
    ticket.index = -1;
    const last = --this.size;
    if (last === 0) this.minKey = Infinity;
    if (hole === last) return;
    this.keys[hole] = this.keys[last];
    this.sift(this.tickets[last], hole);
  }

  /** Moves the ticket, whose key lies at `start`, up or down to where that key belongs. */
  private sift(ticket: Ticket<Item>, start: number): void {
    const { keys, tickets, size } = this;
    const key = keys[start];
    let index = start;
    for (;;) {
      let next = (index - 1) >> 1;
      if (index === 0 || keys[next] <= key) {
        next = 2 * index + 1;
        if (index < start || next >= size) break;
        // Adding the comparison spares the processor a branch that it cannot predict.
        if (next + 1 < size) next += +(keys[next + 1] < keys[next]);
        if (keys[next] >= key) break;
      }
      keys[index] = keys[next];
      (tickets[index] = tickets[next]).index = index;
      index = next;
    }
    keys[index] = key;
    (tickets[index] = ticket).index = index;
    this.minKey = keys[0];
  }

  /** Done apart, so that V8 compiles no growing into `sift`. */
  private grow(filler: Ticket<Item>): void {
    this.tickets.push(filler);
    this.keys.push(Infinity);
  }
}
