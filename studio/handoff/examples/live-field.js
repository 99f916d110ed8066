// The field that takes the live link's line. A real game has the line itself, in its development build.
import { connect } from '../runtime/live.js';
import { byId } from './page.js';

const KEPT_AS = 'winstage-live-link';
const WORDS = { waiting: 'Waiting for the studio', live: 'Live', failed: 'The last edit failed' };

/**
 * @param {Parameters<typeof connect>[0]} show
 * @param {() => void} edited
 */
export function addLiveField(show, edited) {
  const [field, sign] = [byId('link'), byId('link-state')];
  /** @type {ReturnType<typeof connect> | undefined} */
  let link;

  /** @param {import('../runtime/live.js').State} state */
  function tell(state) {
    sign.dataset.state = state;
    sign.textContent = WORDS[state];
    if (state === 'live') edited();
  }

  function follow() {
    const [address] = field.value.match(/http:\/\/127\.0\.0\.1:\d+\/[\w-]+\//) ?? [];
    link?.close();
    sessionStorage.setItem(KEPT_AS, address ?? '');
    delete sign.dataset.state;
    sign.textContent = field.value && !address ? 'That is not the line' : 'Live link';
    if (!address) return;
    tell('waiting');
    link = connect(show, (field.value = address), tell);
  }

  field.value = sessionStorage.getItem(KEPT_AS) ?? '';
  field.oninput = follow;
  follow();
}
