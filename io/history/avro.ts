import avro from 'avsc';
import type { Schema, Type } from 'avsc';

/** The cursor that avsc hands to a type. */
interface Tap {
  pos: number;
  readLong(): number;
  isValid(): boolean;
}

/** The two methods through which avsc's types call each other. */
interface Decoder {
  _read(tap: Tap): unknown;
  _skip(tap: Tap): void;
}

interface Field {
  name: string;
  type: unknown;
}

/** Most of a history's bytes lie in these, and stepping over them is several times quicker than decoding. */
const UNUSED_FIELDS = new Set(['displayName', 'clockSplits', 'cpuUsages', 'vMemKbytes', 'physMemKbytes']);
const UNUSED_RECORD = 'TaskFinished';

/** The decoder for the schema on a binary history's second line. Unions come wrapped, as in Avro-JSON. */
export function eventType(schemaText: string): Type {
  return avro.Type.forSchema(JSON.parse(schemaText, markUnused), {
    wrapUnions: true,
    typeHook(part, options) {
      const { type, items, values } = part as { type?: unknown; items: Schema; values: Schema };
      if (type === 'array') return new BoundedArray({ type, items }, options);
      if (type === 'map') return new BoundedArray({ type: 'array', items: mapEntry(values) }, options);
      if (type === 'unused') return skipping(avro.Type.forSchema(items, options));
      return part === 'long' ? ANY_LONG : undefined;
    },
  });
}

function markUnused(_: string, part: { name?: string; fields?: Field[] } | null) {
  const mark = (field: Field) =>
    part!.name === UNUSED_RECORD || UNUSED_FIELDS.has(field.name)
      ? { name: field.name, type: { type: 'unused', items: field.type } }
      : field;
  return part?.fields ? { ...part, fields: part.fields.map(mark) } : part;
}

function skipping(type: Type): Type {
  return readingWith(type, (tap) => (type as unknown as Decoder)._skip(tap));
}

/** avsc refuses a long past 2^53. A user's own counter may hold one, and must not cost them the history. */
const ANY_LONG = readingWith(avro.Type.forSchema('long'), (tap) => tap.readLong());

function readingWith(type: Type, read: Decoder['_read']): Type {
  return Object.create(type, { _read: { value: read } });
}

/** On the wire, a map is an array of keys and values. */
function mapEntry(values: Schema): Schema {
  const fields = [
    { name: 'key', type: 'string' },
    { name: 'value', type: values },
  ];
  return { type: 'record', fields } as Schema;
}

/**
 * avsc trusts an array's length, so one damaged byte can make it allocate gigabytes or loop for hours.
 * This array stops where the buffer ends, which avsc then reports as a record cut short.
 */
class BoundedArray extends avro.types.ArrayType implements Decoder {
  _read(tap: Tap): unknown[] {
    const items: unknown[] = [];
    this.walk(tap, items);
    return items;
  }

  _skip(tap: Tap): void {
    this.walk(tap, undefined);
  }

  private walk(tap: Tap, items: unknown[] | undefined): void {
    const itemType = this.itemsType as unknown as Decoder;
    for (let length = tap.readLong(); length !== 0 && tap.isValid(); length = tap.readLong()) {
      if (length < 0) tap.readLong(); // A negative length is followed by the block's size in bytes.
      for (let left = Math.abs(length); left !== 0 && tap.isValid(); left--) {
        const start = tap.pos;
        if (items) items.push(itemType._read(tap));
        else itemType._skip(tap);
        if (tap.pos <= start) throw new Error('an array item without bytes');
      }
    }
  }
}
