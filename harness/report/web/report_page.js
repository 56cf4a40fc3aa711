/* global html, pageData, showPage, card, table, badge, counted, duration */
/* global stepChart, verdictBadge, findingView */

function notices(label, texts) {
  return (texts || []).map((text) => html('p', {class: 'notice'}, html('b', {}, `${label}: `), text));
}

// Only a run that ended with the status "pass" may look like one.
function reportTitle({status, results}) {
  const failing = results.filter(({verdict}) => verdict !== 'pass' && verdict !== 'not-run').length;
  const tally = failing > 0 ? `: ${failing} of ${counted(results.length, 'subject')}` : '';
  if (status === 'pass') return badge('good', 'No fault found');
  if (status === 'fail') return badge('bad', `Failed${tally}`);
  return badge('warn', status === 'interrupted' ? 'Interrupted' : 'Could not finish');
}

function resultCard(result, games, isFirstFailing) {
  const parts = [
    result.error && html('pre', {}, result.error),
    ...notices('Warning', result.warnings), ...notices('Note', result.notes),
    ...notices('Now passes', result.fixed),
    ...(result.findings || []).map((finding, at) =>
      findingView(finding, games, isFirstFailing && at === 0)),
  ].filter(Boolean);
  return parts.length > 0 && card(result.subject, parts);
}

function verdictsCard(results, cards) {
  return card('Verdicts', table({Subject: 'name', Verdict: '', Boards: 'number', Time: 'number'},
      results.map((result, at) => {
        if (cards[at]) cards[at].id = `subject-${at}`;
        return [
          cards[at] ? html('a', {href: `#subject-${at}`}, result.subject) : result.subject,
          [verdictBadge(result.verdict),
            result.complete === false && html('div', {class: 'soft small'}, 'incomplete')],
          (result.boards || 0).toLocaleString('en'), duration(result.seconds || 0),
        ];
      })));
}

function checksCard(checks) {
  return card('Checks', table({Check: '', Cases: 'number', Covers: 'name'},
      checks.map(({name, cases, covered}) => [name, (cases || 0).toLocaleString('en'), covered])));
}

function coverageCard({covered, total, timeline, missing}, seconds) {
  const groups = new Map();
  for (const situation of missing || []) {
    groups.set(situation.group, [...(groups.get(situation.group) || []), situation]);
  }
  return card(`Situations covered: ${covered} of ${total}`,
      (timeline || []).length > 2 && stepChart({
        series: [{name: 'situations covered', style: 0, points: timeline}], limit: total,
        xTitle: 'time', yTitle: 'Situations covered', formatX: duration, endX: seconds,
      }),
      groups.size > 0 && html('h4', {}, 'Still missing'),
      [...groups].map(([group, situations]) => html('details', {class: 'missing'},
          html('summary', {}, `${group} (${situations.length})`),
          html('ul', {}, situations.map(({name, description}) =>
            html('li', {}, html('code', {}, name), ' ', html('span', {class: 'soft'}, description)))))));
}

(function reportPage() {
  const report = pageData();
  const firstFailing = report.results.find(({findings}) => findings && findings.length > 0);
  const cards = report.results.map((result) =>
    resultCard(result, report.games, result === firstFailing));
  const messages = [...notices('Error', report.errors), ...notices('Warning', report.warnings)];
  showPage(report.command || 'report', reportTitle(report),
      [report.seed && `seed ${report.seed}`, report.seconds && duration(report.seconds),
        report.shard && report.shard !== '1/1' && `shard ${report.shard}`],
      messages.length > 0 && card('', messages),
      report.results.length > 0 && verdictsCard(report.results, cards), cards,
      report.coverage && coverageCard(report.coverage, report.seconds),
      (report.checks || []).length > 0 && checksCard(report.checks));
})();
