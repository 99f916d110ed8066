// A slot symbol's clip for its state, with its value on top.
import { Drawing } from './drawing.js';
import { fail, find } from './errors.js';
import { NEVER, floor, max, round, ticks } from './numbers.js';
import { Plan } from './plan.js';
import { Posed } from './posed.js';
import { PASSES, Run, SEED } from './run.js';

const LAYER = 'symbols';

/**
 * @param {import('./player.js').Player} player
 * @param {string} symbol
 * @param {string} state
 * @param {import('./types.js').SymbolOptions} options
 */
export function playSymbol(player, symbol, state, options) {
  const { stage } = player;
  const table = stage.data.symbols ?? fail('only a slot has symbols');
  const { place, ms, seed = SEED, size = table.cell, width = size, multiplier, prize, bet } = options;
  const jackpot = options.jackpot?.toUpperCase() ?? '';
  let { clips } = table;
  let frame = symbol;
  for (const row of table.rows) {
    if (row.symbol && row.symbol !== symbol) continue;
    if (row.prize !== undefined && prize && bet === undefined) fail(`the prize of "${symbol}" needs bet`);
    const [value = NaN, wanted] =
      row.prize === undefined ? [multiplier, row.multiplier] : [prize, round(row.prize * (bet ?? 0))];
    if (
      row.jackpot
        ? row.jackpot.toUpperCase() !== jackpot
        : wanted !== undefined && !(row.orMore ? value >= wanted : value === wanted)
    )
      continue;
    frame = row.frame || frame;
    clips = { ...clips, ...row.clips };
  }
  const salt = place ? `${stage.point(place)}` : '';
  /** @param {string} name A clip that does not ask for `size` is scaled to the cell. */
  const staged = (name) => {
    const fit = stage.clip(name).parameters.size ? 1 : size / table.cell;
    const given = {
      symbol: frame,
      jackpot,
      prize: prize ?? 0,
      multiplier: multiplier ?? 0,
      size,
      cell_width: width / fit,
    };
    return { name, given, fit, seed, salt, fast: false, locate: () => player.stage.spot(LAYER) };
  };

  const own = find(clips, state, 'state');
  const goesRound = state === 'idle' || state === 'spin';
  const main = staged(own ?? clips.idle ?? 'symbol_idle');
  const { sections, fast } = stage.clip(main.name);
  const halved = player.fast && fast ? floor(sections.reduce((sum, each) => sum + ticks(each.ms), 0) / 2) : undefined;
  const total = ms === undefined ? undefined : ticks(ms);
  const timing =
    own && !goesRound ? { total: total ?? halved } : { loop: true, repeats: total ?? (goesRound ? NEVER : 0) };

  const valueClip =
    state !== 'spin' && clips[jackpot ? 'jackpot' : prize ? 'prize' : (multiplier ?? 1) > 1 ? 'multiplier' : ''];
  const value = valueClip && staged(valueClip);
  /** @type {Drawing | undefined} */
  let drawing;
  /** @type {import('./run.js').Staging['adorn']} A value moves, swells, turns and fades with the symbol's picture. */
  const adorn = (nodes, first, run) => {
    if (!value) return;
    if (drawing?.plan.stage !== player.stage) {
      const plan = new Plan(player.stage, { ...value, loop: true, lengths: {}, passes: PASSES });
      drawing = new Drawing(plan, value.locate(), `${run.drawing.name}.value`, value.fit, salt);
    }
    const bodies = run.drawing.layers.filter(({ planned }) => planned.data.picture?.isBody).map(({ posed }) => posed);
    const body = bodies.find((each) => nodes.includes(each, first));
    if (bodies.length && !body) return;
    const start = nodes.length;
    drawing.add(nodes, run.age % max(drawing.plan.length, 1));
    if (!body) return;
    const [lead, rest, across, down] = [nodes[start], run.drawing.at, Math.abs(body.scaleX), Math.abs(body.scaleY)];
    for (const node of nodes.splice(start)) {
      nodes.push(
        Posed.of(node, {
          x: lead.x + (node.x - lead.x) * across + (body.x - rest.x),
          y: lead.y + (node.y - lead.y) * down + (body.y - rest.y),
          scaleX: node.scaleX * across,
          scaleY: node.scaleY * down,
          angle: node.angle + body.angle,
          alpha: node.alpha * body.alpha,
        }),
      );
    }
  };
  const run = new Run(player, { ...main, ...timing, adorn });
  run.place = place;
  return run;
}
