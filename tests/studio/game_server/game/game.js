// It uses the server as Stake Engine's web SDK does, with https:// before the server's name.
const asked = new URLSearchParams(location.search);
const part = (id) => document.getElementById(id);
const show = (id, text) => (part(id).textContent = text);
const enter = (state) => (document.body.dataset.state = state);
const BET = 1.1;

async function call(path, fields) {
  const body = JSON.stringify({ sessionID: asked.get('sessionID'), ...fields });
  const options = fields ? { method: 'POST', headers: { 'Content-Type': 'application/json' }, body } : {};
  const answer = await (await fetch(`https://${asked.get('rgs_url')}${path}`, options)).json();
  if (answer.error) throw new Error(answer.error);
  if (answer.balance) show('balance', (answer.balance.amount / 1e6).toFixed(2));
  return answer;
}

async function present({ state, active, amount, event: from }) {
  const isBonus = state.filter((event) => event.type === 'reveal').length > 1;
  if (active && !isBonus) await call('/wallet/end-round', {});
  for (const [index, event] of state.entries()) {
    if (index < Number(from ?? 0)) continue;
    if (event.type === 'finalWin') show('win', ((event.amount / 100) * (amount / 1e6)).toFixed(2));
    if (event.type !== 'reveal') continue;
    show('board', event.board.map((reel) => reel[1].name).join(' '));
    if (!active || !isBonus) continue;
    await call('/bet/event', { event: `${index}` });
    enter(`event-${index}`);
    await new Promise((resume) => (part('next').onclick = resume));
  }
  if (active && isBonus) await call('/wallet/end-round', {});
}

async function attempt(work) {
  enter('busy');
  show('error', '');
  try {
    await work();
    enter('ready');
  } catch (error) {
    show('error', error.message);
    enter('failed');
  }
}

const play = (mode) => attempt(async () => present((await call('/wallet/play', { mode, amount: BET * 1e6 })).round));
part('spin').onclick = () => play('BASE');
part('buy').onclick = () => play('BONUS');

attempt(async () => {
  if (asked.get('replay') === 'true') {
    const path = ['game', 'version', 'mode', 'event'].map((name) => encodeURIComponent(asked.get(name))).join('/');
    return present({ ...(await call(`/bet/replay/${path}`)), amount: Number(asked.get('amount')) });
  }
  const { round } = await call('/wallet/authenticate', { language: asked.get('lang') });
  if (round) await present(round);
});
