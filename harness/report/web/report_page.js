/* global html, pageData, showPage, card, table, badge, duration, prose */
/* global stepChart, stepsView, findingView */

const FEWEST_POINTS_CHARTED = 3;

const keepUnit = (text) => text.replace(/ (s|min)\b/, '\u00a0$1');

function notices(label, texts) {
  return texts.map((text) => html('p', {class: 'notice'}, html('b', {}, `${label}: `), prose(text)));
}

function resultCard({name, error, notes, fixed, findings}, index, games, isFirstFailing) {
  const parts = [
    error && html('pre', {}, error), ...notices('Note', notes), ...notices('Now passes', fixed),
    ...findings.map((finding, at) => findingView(finding, games, isFirstFailing && at === 0)),
  ].filter(Boolean);
  return parts.length > 0 && Object.assign(card(name, parts), {id: `subject-${index}`});
}

function summaryCard({questions, errors, warnings, results, reach, next}, cards) {
  const happened = [
    notices('Error', errors), notices('Warning', warnings),
    html('ul', {class: 'plain happened'}, results.map((result, at) => html('li', {},
        badge(result.tone, ''),
        cards[at] ? html('a', {href: `#${cards[at].id}`}, result.name) : html('b', {}, result.name),
        ` ${result.headline}.`, notices('Warning', result.warnings)))),
  ];
  const tried = [
    html('ul', {class: 'plain tried'}, results.map((result) =>
      html('li', {}, html('b', {}, `${result.name}: `), keepUnit(result.tried)))),
    results.length === 0 && html('p', {}, 'Nothing.'),
    reach.map((sentence) => html('p', {class: 'soft'}, prose(sentence))),
  ];
  return card('', [happened, tried, stepsView(next)].map((answer, at) =>
    html('div', {class: 'question'}, html('h2', {}, questions[at]), html('div', {}, answer))));
}

function checksCard(checks) {
  return card('Checks', html('div', {class: 'checks'},
      table({Check: '', Cases: 'number', Covers: 'name'},
          checks.map(([name, cases, covered]) => [name, cases.toLocaleString('en'), covered]))));
}

function missingView([group, situations]) {
  return html('details', {class: 'missing'}, html('summary', {}, `${group} (${situations.length})`),
      html('ul', {}, situations.map(([name, description]) =>
        html('li', {}, html('code', {}, name), ' ', html('span', {class: 'soft'}, description)))));
}

function coverageCard({covered, total, timeline, missing}, seconds) {
  return card(`Situations covered: ${covered} of ${total}`,
      html('p', {class: 'soft'}, 'A situation is a kind of play in which a mistake can hide, such as ' +
          'a jump over an empty cell.'),
      timeline.length >= FEWEST_POINTS_CHARTED && stepChart({
        series: [{name: 'situations covered', style: 0, points: timeline}], limit: total,
        xTitle: 'time', yTitle: 'Situations covered', formatX: duration, endX: seconds,
      }),
      covered < total && html('details', {}, html('summary', {}, `${total - covered} not reached`),
          Object.entries(missing).map(missingView)));
}

(function reportPage() {
  const report = pageData();
  const {results, games, coverage, checks, seconds, shard: [share, shares]} = report;
  const firstFailing = results.find(({findings}) => findings.length > 0);
  const cards = results.map((result, at) => resultCard(result, at, games, result === firstFailing));
  showPage(report.command, badge(report.tone, report.headline),
      [seconds && `The whole run took ${duration(seconds)}`, shares > 1 && `shard ${share} of ${shares}`],
      summaryCard(report, cards), cards,
      coverage.covered > 0 && coverageCard(coverage, seconds), checks.length > 0 && checksCard(checks));
})();
