// The live link: in a development build, a show follows the edits in the open studio.

const RETRY_MS = 1000;
const LONGEST_ANSWER = 1000;

/**
 * `waiting` while there is no studio, `live` after each edit that was taken, and `failed` after one that was not.
 * @typedef {'waiting' | 'live' | 'failed'} State
 */

/**
 * Without a studio the show plays on as it is, and the link keeps trying.
 * @param {{reload(url: URL, data: any): Promise<unknown>, readonly destroyed?: boolean}} show
 * @param {string} address From the studio's Game ▸ Live Link.
 * @param {(state: State, error?: unknown) => void} [listener]
 * @returns {{close(): void}} It also closes by itself once the show is destroyed.
 */
export function connect(show, address, listener = () => {}) {
  const base = /^http:\/\/(127\.0\.0\.1|localhost):\d+\/[\w-]+\/$/.test(address) && new URL(address);
  if (!base) throw new Error(`Winstage: "${address}" is no live link. Copy the line from Game ▸ Live Link.`);
  const [url, changes] = [new URL('show.json', base), `ws://${base.host}${base.pathname}changes`];
  /** @type {WebSocket | undefined} */
  let socket;
  let [closed, loading] = [false, false];
  /** The newest show that has not been taken. It comes on the socket, since a request would cost frames. */
  let waiting = '';

  function close() {
    closed = true;
    clearInterval(timer);
    socket?.close();
  }

  function keepUp() {
    if (show.destroyed) return close();
    if (socket) return;
    socket = new WebSocket(changes);
    socket.onmessage = ({ data }) => {
      waiting = data;
      if (!loading) follow();
    };
    socket.onclose = () => {
      socket = undefined;
      if (!closed) listener('waiting');
    };
  }

  /** One load at a time, so that a drag builds no queue and its last edit wins. */
  async function follow() {
    const data = JSON.parse(waiting);
    [waiting, loading] = ['', true];
    const failure = await show.reload(url, data).then(
      () => undefined,
      (/** @type {unknown} */ error) => ({ error }),
    );
    loading = false;
    if (closed || show.destroyed || socket?.readyState !== WebSocket.OPEN) return;
    if (waiting) {
      follow();
      if (failure) return; // A newer edit may have taken its files away.
    }
    socket.send(failure ? String(failure.error).slice(0, LONGEST_ANSWER) : '');
    if (failure) console.warn('Winstage: the live link could not take an edit.', failure.error);
    listener(failure ? 'failed' : 'live', failure?.error);
  }

  const timer = setInterval(keepUp, RETRY_MS);
  keepUp();
  return { close };
}
