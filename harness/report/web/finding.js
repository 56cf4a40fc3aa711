/* global html, table, badge, copyButton, makeReplay, savedPlace, divergenceView */
/* exported verdictBadge, findingView */

function verdictBadge(verdict) {
  return badge({'pass': 'good', 'not-run': 'warn'}[verdict] || 'bad', verdict);
}

// The case to copy, beside the answers and how to get them again.
function caseView({board, expected, actual, file, reproduce}, ...more) {
  const isPosition = Boolean(board) && board.includes('S');
  return html('div', {class: 'columns'},
      board && copyButton(isPosition ? 'Copy position' : 'Copy board', board),
      html('div', {class: 'rest'},
          board && Number.isInteger(expected) && html('p', {}, 'Expected ', html('b', {}, expected),
              actual ? ', got' : ', got no answer',
              actual && (/^.{1,20}$/.test(actual) ? [' ', html('b', {}, actual)] :
                  html('pre', {}, actual))),
          more,
          file && html('p', {class: 'soft small'}, 'Saved as ', html('code', {}, file)),
          reproduce && copyButton('Copy command', reproduce)));
}

function comparisonView(comparison) {
  return html('details', {}, html('summary', {}, 'What each solver gives'),
      table({Solver: 'name', Result: '', Agrees: ''}, comparison.map(({solver, result, agrees}) =>
        [solver, result, agrees ? badge('good', 'yes') : badge('bad', 'no')])));
}

let replayCount = 0;

// The replay is built when it is first opened, since a report can hold many.
function replayView(game, divergence, startOpen) {
  const id = replayCount++;
  let replay = null;
  const element = html('details', {toggle: () => element.open && open()},
      html('summary', {}, 'Replay by the rules'));
  function open() {
    if (!replay) {
      replay = makeReplay(game, id, divergence);
      element.append(replay.element);
    }
    element.open = true;
  }
  function showWrongStep() {
    open();
    replay.showWrongStep();
  }
  if (startOpen || savedPlace(id)) open();
  return {element, showWrongStep};
}

function findingView(finding, games, startOpen) {
  const {verdict, kind, status, intermittent, detail, diagnosis, divergence, position} = finding;
  const replay = finding.board && replayView(games[finding.board], divergence, startOpen);
  const tags = [kind, status, intermittent && 'intermittent'].filter(Boolean);
  return html('article', {class: 'finding'},
      html('h3', {}, verdictBadge(verdict), ' ', html('span', {class: 'soft'}, tags.join(' · '))),
      diagnosis && diagnosis.text && html('p', {class: 'notice diagnosis'}, diagnosis.text),
      caseView(finding, detail && html('pre', {}, detail)),
      divergence && divergence.found && [
        html('h4', {}, divergence.isModel ?
            'How a model with this fault behaves (not the program’s own states)' :
            'Where it leaves the rules'),
        divergenceView(divergence, replay.showWrongStep),
      ],
      position && html('details', {}, html('summary', {}, 'A mid-game position that fails too'),
          caseView(position)),
      (finding.comparison || []).length > 0 && comparisonView(finding.comparison),
      replay && replay.element);
}
