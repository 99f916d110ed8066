// A slot symbol's clip for its state, with its value on top.
import { drawingOf } from './drawing.js';
import { fail, find } from './errors.js';
import { NEVER, abs, max, round } from './numbers.js';
import { planOf } from './plan.js';
import { posedOf } from './posed.js';
import { startRun } from './run.js';

/** @import { Drawing, Player, Staging } from './inner.js' */
/** @import { SymbolOptions } from './types.js' */

/**
 * @param {Player} player
 * @param {string} symbol
 * @param {string} state
 * @param {SymbolOptions} options
 * @param {number} [total] Its length.
 */
export function playSymbol(player, symbol, state, options, total) {
  const { stage } = player;
  let { cell, rows, clips } = stage.data.symbols ?? fail('only a slot has symbols');
  const { place, seed, size = cell, width = size, multiplier, prize, bet } = options;
  const jackpot = options.jackpot?.toUpperCase() ?? '';
  let frame = symbol;
  for (const row of rows) {
    if (row.symbol && row.symbol !== symbol) continue;
    if (row.prize !== undefined && prize && bet === undefined) fail(`the prize of "${symbol}" needs bet`);
    const [value = NaN, wanted] =
      row.prize === undefined ? [multiplier, row.multiplier] : [prize, round(row.prize * (bet ?? 0))];
    const fitsValue = wanted === undefined || (row.orMore ? value >= wanted : value === wanted);
    if (row.jackpot ? row.jackpot.toUpperCase() !== jackpot : !fitsValue) continue;
    frame = row.frame || frame;
    clips = { ...clips, ...row.clips };
  }

  /** @type {(name: string) => Staging} A clip that does not ask for `size` is scaled to the cell. */
  function staged(name) {
    const fit = stage.clip(name).parameters.size ? 1 : size / cell;
    const given = {
      symbol: frame,
      jackpot,
      prize: prize ?? 0,
      multiplier: multiplier ?? 0,
      size,
      cell_width: width / fit,
    };
    const salt = place && `${stage.point(place)}`;
    return { name, given, fit, seed, salt, place, fast: false, loop: true, locate: ({ spot }) => spot('symbols') };
  }

  const own = find(clips, state, 'state');
  const goesRound = state === 'idle' || state === 'spin';
  const main = staged(own ?? clips.idle ?? 'symbol_idle');
  if (own && !goesRound) {
    main.loop = false;
    main.total = total ?? (player.show.fast ? stage.clip(own).halved : undefined);
  } else {
    main.repeats = total ?? (goesRound ? NEVER : 0);
  }

  const valueClip =
    state !== 'spin' && clips[jackpot ? 'jackpot' : prize ? 'prize' : (multiplier ?? 0) > 1 ? 'multiplier' : ''];
  if (valueClip) {
    const value = staged(valueClip);
    /** @type {Drawing | undefined} */
    let drawing;
    // A value moves, swells, turns and fades with the symbol's picture.
    main.adorn = (nodes, { drawing: { name, layers, at }, age }) => {
      if (drawing?.plan.stage !== player.stage)
        drawing = drawingOf(planOf(player.stage, value), value, `${name}.value`);
      const bodies = layers.filter(({ data }) => data.isBody);
      const body = bodies.find(({ posed }) => nodes.includes(posed))?.posed;
      const added = drawing.nodes(age() % max(drawing.plan.length, 1));
      if (!body) return bodies.length ? nodes : [...nodes, ...added];
      const [[lead], across, down] = [added, abs(body.scaleX), abs(body.scaleY)];
      for (const node of added) {
        nodes.push(
          posedOf(node, {
            x: lead.x + (node.x - lead.x) * across + (body.x - at.x),
            y: lead.y + (node.y - lead.y) * down + (body.y - at.y),
            scaleX: node.scaleX * across,
            scaleY: node.scaleY * down,
            angle: node.angle + body.angle,
            alpha: node.alpha * body.alpha,
          }),
        );
      }
      return nodes;
    };
  }
  return startRun(player, main);
}
