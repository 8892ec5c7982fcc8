/** The baseline for profile.ts: parses every record of a history, as quickly as its library allows. */
import { createReadStream, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [format, file] = process.argv.slice(2);

if (format === 'Rumen') {
  JSON.parse(readFileSync(file, 'utf8'));
} else if (format === 'Avro-JSON') {
  const lines = createInterface({ input: createReadStream(file, { highWaterMark: 2 ** 18 }) });
  lines.on('line', (line) => line === 'Avro-Json' || JSON.parse(line));
} else {
  const { default: avro } = await import('avsc');
  const bytes = readFileSync(file);
  const schemaStart = bytes.indexOf('\n') + 1;
  const schemaEnd = bytes.indexOf('\n', schemaStart) + 1;
  const type = avro.Type.forSchema(JSON.parse(bytes.toString('utf8', schemaStart, schemaEnd)), {
    wrapUnions: true,
  });
  for (let offset = schemaEnd; offset < bytes.length;) offset = type.decode(bytes, offset).offset;
}
