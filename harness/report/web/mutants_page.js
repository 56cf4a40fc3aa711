/* global html, pageData, showPage, card, table, badge, counted, duration, copyButton */
/* global stepChart, legend */

const METHODS = Object.fromEntries(pageData().methods);
const INVOCATION = pageData().invocation;
const MEASURES = {
  seconds: {button: 'Time', axis: 'median time to detection', format: duration},
  cases: {
    button: 'Cases', axis: 'median cases to detection',
    format: (cases) => cases.toLocaleString('en', {notation: 'compact'}),
  },
};
const RARE_ONE_IN = 10000;

const rateOf = ({failures, boards}) => failures / boards;
const isHard = (mutant) => !mutant.killed || rateOf(mutant) * RARE_ONE_IN < 1;

function rarity({failures, boards}) {
  if (failures === 0) return `none of ${counted(boards, 'uniform board')}`;
  const oneIn = Number((boards / failures).toPrecision(2));
  return oneIn === 1 ? 'nearly all uniform boards' : `1 in ${counted(oneIn, 'uniform board')}`;
}

// What it took `method` to find each mutant that most of its runs found, in rising order.
function costs(mutants, method, measure) {
  return mutants.map(({detection}) => (detection[method] || {})[measure])
      .filter(Number.isFinite).sort((one, other) => one - other);
}

function tally(mutants, method) {
  return `${costs(mutants, method, 'cases').length} of ` +
      mutants.filter(({detection}) => detection[method]).length;
}

function detectionChart(mutants, methods, measure) {
  const series = methods.map((method) => ({
    name: `${method}: ${tally(mutants, method)}`, style: Object.keys(METHODS).indexOf(method),
    points: costs(mutants, method, measure).map((cost, at) => [cost, at + 1]),
  }));
  return [legend(series), stepChart({
    series, limit: mutants.length, yTitle: 'Mutants found',
    xTitle: MEASURES[measure].axis, formatX: MEASURES[measure].format,
  })];
}

function mutantCell(mutant) {
  const {name, family, description, killed, samples, witness} = mutant;
  return html('details', {},
      html('summary', {}, html('b', {}, name), !killed && [' ', badge('bad', 'survived')],
          html('div', {class: `rarity small ${isHard(mutant) ? 'warn' : 'soft'}`},
              `Wrong on ${rarity(mutant)}`)),
      html('p', {}, description),
      html('p', {class: 'soft'},
          `Its family is ${family}. The judge’s samples ${samples ? 'catch' : 'miss'} it.`),
      witness && copyButton('Copy board', witness),
      copyButton('Copy command', `${INVOCATION} explain --solver mutant:${name}`));
}

// `mutants` are the rows, and `all` set the scale of the bars.
function detectionTable(mutants, all, methods, measure) {
  const known = methods.flatMap((method) => costs(all, method, measure)).filter((cost) => cost > 0);
  const [low, high] = [Math.min(...known), Math.max(...known)];
  function costCell(detection) {
    if (!detection) return html('span', {class: 'soft'}, 'not run');
    const {runs, found, [measure]: cost} = detection;
    const part = found < runs && html('div', {class: 'soft small'}, `${found} of ${runs} runs`);
    if (!Number.isFinite(cost)) return [html('b', {class: 'bad'}, 'missed'), found > 0 && part];
    const share = cost > low ? Math.log(cost / low) / Math.log(high / low) : 0;
    return [MEASURES[measure].format(cost),
      html('span', {class: 'bar', style: `width: ${3 + 90 * share}%`}), part];
  }
  const columns = Object.fromEntries([['Mutant', 'name'], ...methods.map((name) => [name, 'number'])]);
  return table(columns, mutants.map((mutant) =>
    [mutantCell(mutant), ...methods.map((method) => costCell(mutant.detection[method]))]));
}

(function mutantsPage() {
  const {mutants, seed, seconds} = pageData();
  const hard = mutants.filter(isHard);
  const others = mutants.filter((mutant) => !isHard(mutant));
  const methods = Object.keys(METHODS).filter((method) => mutants.some(({detection}) => detection[method]));
  const chart = html('div');
  const [hardTable, othersTable] = [0, 1].map(() => html('div', {class: 'detection'}));
  const buttons = Object.entries(MEASURES).map(([measure, {button}]) =>
    html('button', {value: measure, click: () => show(measure)}, button));

  function show(measure) {
    buttons.forEach((button) => button.setAttribute('aria-pressed', button.value === measure));
    chart.replaceChildren(...detectionChart(mutants, methods, measure));
    hardTable.replaceChildren(detectionTable(hard, mutants, methods, measure));
    othersTable.replaceChildren(detectionTable(others, mutants, methods, measure));
  }

  const killed = mutants.filter((mutant) => mutant.killed).length;
  const othersTitle = counted(others.length, hard.length > 0 ? 'commoner fault' : 'common fault');
  showPage('mutants',
      badge(killed === mutants.length && killed > 0 ? 'good' : 'bad',
          `${killed} of ${counted(mutants.length, 'mutant')} caught by the corpus`),
      [`the judge’s samples alone catch ${mutants.filter(({samples}) => samples).length}`,
        `seed ${seed}`, duration(seconds)],
      card('', html('p', {}, 'A mutant is a solver with one mistake made on purpose. Each cell below ' +
          'is the median cost for a method to find that mistake. The bars are on a log scale.'),
      html('div', {class: 'row'}, buttons, html('a', {href: '#methods'}, 'What are the methods?'))),
      hard.length > 0 && card(`The hardest faults (${hard.length})`,
          html('p', {class: 'soft'}, `Under 1 in ${counted(RARE_ONE_IN, 'uniform board')} shows them, ` +
              'or the corpus misses them. Open one to read its mistake.'), hardTable),
      html('section', {class: 'card', id: 'methods'}, html('h2', {}, 'The methods'),
          html('dl', {}, methods.map((method) => [
            html('dt', {}, method, html('span', {class: 'soft'}, ` finds ${tally(mutants, method)}`)),
            html('dd', {}, METHODS[method])])),
          mutants.length > 2 &&
              [chart, html('p', {class: 'soft small'}, 'Higher and further left is better.')]),
      others.length > 0 && card('', html('details', hard.length > 0 ? {} : {open: ''},
          html('summary', {}, `${othersTitle}, rarest first`), othersTable)));
  show('seconds');
})();
