export { perform as default } from './task.ts';
