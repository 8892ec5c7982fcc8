import avro from 'avsc';
import type { Schema, Type } from 'avsc';

/** The cursor that avsc hands to a type's `_read`. */
interface Tap {
  pos: number;
  readLong(): number;
  isValid(): boolean;
}

/**
 * avsc trusts an array's length, so one damaged byte can make it allocate gigabytes or loop for hours.
 * This array stops where the buffer ends, which avsc then reports as a record cut short.
 */
class BoundedArray extends avro.types.ArrayType {
  _read(tap: Tap): unknown[] {
    const itemType = this.itemsType as unknown as { _read(tap: Tap): unknown };
    const items = [];
    for (let length = tap.readLong(); length !== 0 && tap.isValid(); length = tap.readLong()) {
      if (length < 0) tap.readLong(); // A negative length is followed by the block's size in bytes.
      for (let left = Math.abs(length); left !== 0 && tap.isValid(); left--) {
        const start = tap.pos;
        items.push(itemType._read(tap));
        if (tap.pos <= start) throw new Error('an array of empty items');
      }
    }
    return items;
  }
}

/** The decoder for the schema on a binary history's second line. Unions come wrapped, as in Avro-JSON. */
export function eventType(schema: unknown): Type {
  return avro.Type.forSchema(schema as Schema, {
    wrapUnions: true,
    typeHook(part, options) {
      const { type, items, values } = part as { type?: unknown; items: Schema; values: Schema };
      if (type === 'array') return new BoundedArray({ type, items }, options);
      if (type === 'map') return new BoundedArray({ type: 'array', items: mapEntry(values) }, options);
      return type === 'long' || part === 'long' ? ANY_LONG : undefined;
    },
  });
}

/** On the wire, a map is an array of keys and values. */
function mapEntry(values: Schema): Schema {
  const fields = [
    { name: 'key', type: 'string' },
    { name: 'value', type: values },
  ];
  return { type: 'record', fields } as Schema;
}

/** avsc refuses a long past 2^53. A user's own counter may hold one, and must not cost them the history. */
const ANY_LONG: Type = Object.assign(Object.create(avro.Type.forSchema('long')), {
  _read: (tap: Tap) => tap.readLong(),
});
