/* global html, pageData, showPage, card, table, badge, counted, duration, copyButton */
/* global stepChart, legend */

const METHODS = ['corpus', 'directed', 'properties', 'fuzzer', 'uniform'];
const MEASURES = {
  seconds: {button: 'Time', axis: 'median time to detection', format: duration},
  cases: {
    button: 'Cases', axis: 'median cases to detection',
    format: (cases) => cases.toLocaleString('en', {notation: 'compact'}),
  },
};

const detectionOf = (mutant, method) => (mutant.detection || {})[method];

// What it took `method` to find each mutant that most of its runs found, in rising order.
function costs(mutants, method, measure) {
  return mutants.map((mutant) => (detectionOf(mutant, method) || {})[measure])
      .filter(Number.isFinite).sort((one, other) => one - other);
}

function detectionChart(mutants, methods, measure) {
  const series = methods.map((method) => {
    const found = costs(mutants, method, measure);
    const measured = mutants.filter((mutant) => detectionOf(mutant, method)).length;
    return {
      name: `${method}: ${found.length} of ${measured}`, style: METHODS.indexOf(method),
      points: found.map((cost, at) => [cost, at + 1]),
    };
  });
  return [legend(series), stepChart({
    series, limit: mutants.length, yTitle: 'Mutants found',
    xTitle: MEASURES[measure].axis, formatX: MEASURES[measure].format,
  })];
}

function mutantCell({name, description, killed, samples, witness, uniform_rate: rate}) {
  return html('details', {}, html('summary', {}, name, !killed && [' ', badge('bad', 'survived')]),
      html('p', {}, description),
      html('p', {class: 'soft'}, `The samples ${samples ? 'catch' : 'miss'} it.`, rate &&
          ` It fails ${rate.failures.toLocaleString('en')} of ${counted(rate.boards, 'uniform board')}.`),
      witness && copyButton('Copy board', witness));
}

function detectionTables(mutants, methods, measure) {
  const all = methods.flatMap((method) => costs(mutants, method, measure)).filter((cost) => cost > 0);
  const [low, high] = [Math.min(...all), Math.max(...all)];
  function costCell(detection) {
    if (!detection) return html('span', {class: 'soft'}, 'not measured');
    const {runs, found, [measure]: cost} = detection;
    const tally = found < runs && html('div', {class: 'soft small'}, `found ${found}/${runs}`);
    if (!Number.isFinite(cost)) return [badge('bad', 'missed'), found > 0 && tally];
    const share = cost > low ? Math.log(cost / low) / Math.log(high / low) : 0;
    return [MEASURES[measure].format(cost),
      html('span', {class: 'bar', style: `width: ${3 + 90 * share}%`}), tally];
  }
  const columns = Object.fromEntries([['Mutant', 'name'], ...methods.map((name) => [name, 'number'])]);
  return [...new Set(mutants.map(({family}) => family))].map((name) => card(`Family: ${name}`,
      table(columns, mutants.filter(({family}) => family === name).map((mutant) =>
        [mutantCell(mutant), ...methods.map((method) => costCell(detectionOf(mutant, method)))]))));
}

(function mutantsPage() {
  const {mutants, seed, seconds} = pageData();
  const methods = METHODS.filter((method) => mutants.some((mutant) => detectionOf(mutant, method)));
  const chart = html('div');
  const tables = html('div', {class: 'detection'});
  const buttons = Object.entries(MEASURES).map(([measure, {button}]) =>
    html('button', {value: measure, click: () => show(measure)}, button));

  function show(measure) {
    buttons.forEach((button) => button.setAttribute('aria-pressed', button.value === measure));
    chart.replaceChildren(...detectionChart(mutants, methods, measure));
    tables.replaceChildren(...detectionTables(mutants, methods, measure));
  }

  const killed = mutants.filter((mutant) => mutant.killed).length;
  showPage('mutants',
      badge(killed === mutants.length && killed > 0 ? 'good' : 'bad',
          `${killed} of ${counted(mutants.length, 'mutant')} caught`),
      [`the samples alone catch ${mutants.filter(({samples}) => samples).length}`,
        seed && `seed ${seed}`, seconds && duration(seconds)],
      card('Detection by method', html('div', {class: 'row'}, buttons), chart,
          html('p', {class: 'soft small'},
              'Higher and further left is better. The bars below are on a log scale too.')),
      tables);
  show('seconds');
})();
