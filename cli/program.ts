import { main } from './main.ts';

// All output is written by now. Left to itself, Node would wait for V8 to compile code that will never run.
void main(process.argv.slice(2)).then((status) => process.exit(status));
