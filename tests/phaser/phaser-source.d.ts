// Phaser's source files, which headless.js imports one by one, have no types.
declare module 'phaser/src/*';
