/* global html, table, badge, copyButton, prose, makeReplay, savedPlace, divergenceView */
/* global inspectionView */
/* exported stepsView, findingView */

function stepsView(steps) {
  return steps.map(({label, command}) => html('div', {class: 'step'},
      html('p', {}, prose(label)), command && copyButton('Copy command', command)));
}

// The case to copy, beside both answers. A text that is no case has no `expected`.
function caseView({text, expected, actual, detail, file}, ...more) {
  const noun = expected === undefined ? 'text' : text.includes('S') ? 'position' : 'board';
  const isShort = /^.{1,20}$/.test(actual);
  return html('div', {class: 'columns'}, copyButton(`Copy ${noun}`, text),
      html('div', {class: 'rest'},
          expected !== undefined && html('p', {}, 'Expected ', html('b', {}, expected),
              actual ? ', got ' : ', got no answer', isShort && html('b', {}, actual)),
          actual && !isShort && html('pre', {}, actual),
          detail && html('pre', {}, detail), more,
          file && html('p', {class: 'soft small'}, 'Saved as ', html('code', {}, file))));
}

function comparisonView(comparison) {
  return html('details', {}, html('summary', {}, 'What each solver gives'),
      table({Solver: 'name', Result: 'name', Agrees: ''}, comparison.map(([solver, result, agrees]) =>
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

// The page's own next steps are those of its first finding, so that one does not repeat them.
function findingView(finding, games, isFirst) {
  const {headline, circumstances, diagnosis, divergence, position, comparison, next} = finding;
  const game = games[finding.text];
  const replay = game && replayView(game, divergence, isFirst);
  return html('article', {class: 'finding'},
      html('h3', {}, badge('bad', `It ${headline}`)),
      caseView(finding, circumstances.map((sentence) => html('p', {}, sentence)),
          diagnosis && html('p', {class: 'notice diagnosis'}, diagnosis)),
      finding.inspection && [html('h4', {}, 'In its source'), inspectionView(finding.inspection)],
      !isFirst && stepsView(next),
      divergence && divergence.found && [
        html('h4', {}, divergence.isModel ?
            'How a model with this fault behaves (not the program’s own states)' :
            'Where it leaves the rules'),
        divergenceView(diagnosis ? {...divergence, mistake: ''} : divergence, replay.showWrongStep),
      ],
      position && html('details', {}, html('summary', {}, 'A mid-game position that fails too'),
          caseView(position)),
      comparison.length > 0 && comparisonView(comparison),
      replay && replay.element);
}
