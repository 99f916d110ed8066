// How the runtime says that something is wrong.

const PATIENCE_MS = 60_000;

/** @type {(message: string) => never} */
export function fail(message) {
  throw new Error(`Winstage: ${message}`);
}

/** @type {<T>(table: Record<string, T>, name: string) => T | undefined} A clip may be named `constructor`. */
export const own = (table, name) => (Object.hasOwn(table, name) ? table[name] : undefined);

/** @type {<T>(table: Record<string, T>, name: string, what: string) => T} */
export const find = (table, name, what) =>
  Object.hasOwn(table, name)
    ? table[name]
    : fail(`there is no ${what} "${name}"; there is ${Object.keys(table).join(', ') || 'none'}`);

/**
 * Runs the game's own code, whose errors must not break the show.
 * @template T
 * @param {() => T} call
 */
export function guarded(call) {
  try {
    return call();
  } catch (error) {
    console.error(error);
  }
}

/**
 * @template T
 * @param {string | URL} file
 * @param {URL} base
 * @param {(response: Response) => Promise<T>} parse
 * @param {RequestCache} [cache]
 */
export async function read(file, base, parse, cache) {
  const url = new URL(file, base);
  try {
    const response = await fetch(url, { cache, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return await parse(response);
  } catch (cause) {
    fail(`cannot load ${url.origin}${url.pathname}: ${cause}`);
  }
}
