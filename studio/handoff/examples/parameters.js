// A slider or a field for each of a clip's parameters.
import { element } from './page.js';

/** @typedef {import('../runtime/types.js').Show} Show */
/** @typedef {import('../runtime/types.js').ShowData['clips'][string]['parameters'][string]} Parameter */

/** @type {(name: string, kind: string) => HTMLElement} */
const title = (name, kind) => element('span', {}, name, element('small', {}, kind));

/** @type {(name: string, kind: string, value: number, range: number[], set: (value: number) => void) => HTMLElement} */
function slider(name, kind, value, [min, max, step], set) {
  const number = element('input', { type: 'number', step: `${step}`, value: `${value}`, ariaLabel: name });
  const limits = { min: `${min}`, max: `${max}`, step: `${step}` };
  const range = element('input', { type: 'range', ...limits, value: `${value}`, ariaLabel: `${name} slider` });
  for (const [input, other] of [[number, range], [range, number]]) {
    input.oninput = () => {
      const given = input.valueAsNumber;
      if (!Number.isFinite(given)) return;
      other.valueAsNumber = given;
      set(kind === 'money' ? Math.max(Math.round(given), 0) : given);
    };
  }
  return element('div', { className: 'parameter' }, title(name, kind), number, range);
}

/** @type {(show: Show, name: string, parameter: Parameter, values: Record<string, any>) => HTMLElement[]} */
function fieldsFor({ data, orientation }, name, { type, sample }, values) {
  const value = values[name];
  if (type === 'place') {
    const { width, height } = data.stage[orientation];
    /** @type {number[]} */
    const point = (typeof value === 'string' ? data.layers[value][orientation] : value).slice(0, 2);
    return [width, height].map((most, axis) =>
      slider(`${name} ${'xy'[axis]}`, type, Math.round(point[axis]), [0, most, 1], (given) => {
        point[axis] = given;
        values[name] = point;
      }),
    );
  }
  if (type === 'money' || type === 'number') {
    const reach = Math.max(4 * Math.abs(sample), type === 'money' ? 1000 : 10);
    const range = [sample < 0 ? -reach : 0, reach, Number.isInteger(sample) ? 1 : 0.01];
    return [slider(name, type, value, range, (given) => (values[name] = given))];
  }
  const field = element('input', { type: 'text', value, oninput: () => (values[name] = field.value) });
  return [element('label', { className: 'parameter' }, title(name, type), field)];
}

/**
 * @param {Show} show
 * @param {string} clip
 * @param {Record<string, any>} values The fields write to it.
 */
export const parameterFields = (show, clip, values) =>
  Object.entries(show.data.clips[clip].parameters).flatMap(([name, parameter]) =>
    fieldsFor(show, name, parameter, values).map((field) => Object.assign(field, { title: parameter.about })),
  );
