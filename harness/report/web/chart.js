/* global html, svg */
/* exported stepChart, legend */

function linearTicks(highest, wanted) {
  const rough = (highest || 1) / wanted;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  return Array.from({length: Math.floor((highest || 1) / step + 1e-9) + 1}, (_, at) => at * step);
}

// Whole powers of ten around the values. A value of 0 is drawn at the left edge.
function logScale(values, left, right) {
  const exponents = values.filter((value) => value > 0).map(Math.log10);
  const low = exponents.length > 0 ? Math.floor(Math.min(...exponents)) : 0;
  const high = Math.max(low + 1, ...exponents.map(Math.ceil));
  const stride = Math.ceil((high - low) * 60 / (right - left));
  const ticks = [];
  for (let exponent = low; exponent <= high; exponent += stride) ticks.push(10 ** exponent);
  const place = (value) =>
    left + (right - left) * Math.max(0, (Math.log10(value) - low) / (high - low));
  return {ticks, place};
}

function drawSteps({series, limit, xTitle, yTitle, formatX, endX}, width) {
  const [left, right, top, bottom] = [38, width - 22, 28, 250];
  const xs = series.flatMap(({points}) => points.map(([x]) => x));
  const scale = logScale([...xs, endX || 0], left, right);
  const y = (value) => bottom - (bottom - top) * value / (limit || 1);
  const rule = (name, value) => [
    svg('line', {class: name, x1: left, x2: right, y1: y(value), y2: y(value)}),
    svg('text', {'x': left - 6, 'y': y(value) + 4, 'text-anchor': 'end'}, value),
  ];
  const xTick = (value) => [
    svg('line', {class: 'rule', x1: scale.place(value), x2: scale.place(value), y1: top, y2: bottom}),
    svg('text', {'x': scale.place(value), 'y': bottom + 17, 'text-anchor': 'middle'}, formatX(value)),
  ];
  const line = ({name, style, points}) => svg('path', {
    class: `series series-${style}`,
    d: `M${left} ${bottom}${points.map(([x, count]) => `H${scale.place(x)}V${y(count)}`).join('')}` +
        `H${endX ? scale.place(Math.max(endX, ...xs)) : right}`,
  }, svg('title', {}, name));
  return svg('svg', {width, 'height': bottom + 42, 'role': 'img',
    'aria-label': `${yTitle}, against ${xTitle}`},
  linearTicks(limit, 5).filter((value) => Number.isInteger(value) && value < limit * 0.93)
      .map((value) => rule('rule', value)),
  scale.ticks.map(xTick), rule('limit', limit), series.map(line),
  svg('text', {x: 0, y: 12}, yTitle),
  svg('text', {'x': (left + right) / 2, 'y': bottom + 37, 'text-anchor': 'middle'},
      `${xTitle} (log scale)`));
}

// Counts that rise to `limit`. It is redrawn to its width, so that the text keeps its size.
function stepChart(options) {
  const element = html('div', {class: 'chart'});
  let drawnWidth = 0;
  new ResizeObserver(() => requestAnimationFrame(() => {
    if (element.clientWidth === drawnWidth || element.clientWidth === 0) return;
    drawnWidth = element.clientWidth;
    element.replaceChildren(drawSteps(options, drawnWidth));
  })).observe(element);
  return element;
}

function legend(series) {
  return html('ul', {class: 'legend row'}, series.map(({name, style}) => html('li', {},
      svg('svg', {width: 38, height: 10}, svg('path', {class: `series series-${style}`, d: 'M0 5H38'})),
      name)));
}
