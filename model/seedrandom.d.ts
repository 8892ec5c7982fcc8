// The package's entry point loads all seven generators and node:crypto; only this one is used.
declare module 'seedrandom/lib/alea.js' {
  export default function alea(seed: string): () => number;
}
