import { bundle, cacheBytecode } from './bundle.ts';

await bundle();
cacheBytecode();
