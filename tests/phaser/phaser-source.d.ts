// Phaser's source files, which headless.js imports one by one, have no types.
declare module 'phaser/src/*';

declare module 'node:fs' {
  export function existsSync(path: string): boolean;
  export function readFileSync(path: string, encoding: 'utf8'): string;
}

/** The user's own Spine runtime, in the studio's sandbox. */
declare const spine: any;
