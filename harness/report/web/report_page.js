/* global DATA, html, say, prose, showPage, card, folded, table, badge, duration, copyButton */
/* global replayPlace, answersView, faultView */
/* exported reportPage */

const toneOf = ({verdict}) => ({"pass": "good", "not-run": "warn", "incomplete": "warn"})[verdict] || "bad";
const notices = (texts) => texts.map((text) => prose(text, "notice"));
const warningsView = ({warnings}) => notices(warnings.map((text) => say("Warning: {text}", {text})));

function stepsView(steps) {
  return steps.map(({label, command}) => [prose(label), command && copyButton(say("Copy command"), command)]);
}

function scoreText({right, boards, stopped}) {
  return stopped ? say("{right} of {boards} boards right, stopped early", {right, boards}) :
      say("{right} of {boards} boards right", {right, boards});
}

// The input to copy, beside what is said of it.
function caseView({board, text, file}, ...said) {
  return html("div", {class: "case"}, copyButton(say("Copy input"), board || text),
      html("div", {}, said, file && prose(say("Saved as `{file}`", {file}), "soft")));
}

// The page's own next steps are those of its first finding, so that one does not repeat them.
function findingView(subject, finding, isFirst) {
  const {headline, board, drawing, diagnosis, circumstances, detail, position, comparison} = finding;
  const replay = board && replayPlace(DATA.games[board], drawing);
  return html("article", {}, html("h2", {}, badge("bad", `${subject}: ${headline}`)),
      board ? faultView(finding, replay.showWrongStep) : finding.actual && html("pre", {}, finding.actual),
      caseView(finding, board && drawing.scenes.length > 0 && answersView(finding),
          detail && html("pre", {}, detail), notices([...circumstances, diagnosis.text])),
      !isFirst && stepsView(finding.next),
      position && folded(say("A mid-game position that fails too"),
          caseView(position, answersView(position))),
      comparison.length > 0 && folded(say("What each solver gives"), table([say("Solver"), say("Result")],
          comparison.map(({solver, result, agrees}) => [solver, badge(agrees ? "good" : "bad", result)]))),
      replay && replay.element);
}

function resultCard(result, index, firstFinding) {
  const {subject, error, notes, fixed, findings} = result;
  const parts = [
    ...warningsView(result), error && html("pre", {}, error),
    ...findings.map((finding) => findingView(subject, finding, finding === firstFinding)),
    ...notices([...notes, ...fixed.map((file) => say("Now passes: `{file}`", {file}))]),
  ].filter(Boolean);
  const title = findings.length === 0 && subject;
  return parts.length > 0 && Object.assign(card(title, parts), {id: `subject-${index}`});
}

function resultsTable(results, cards) {
  const hasScores = results.some(({score}) => score);
  return table([say("Name"), say("Result"), hasScores && say("Mark")], results.map((result, at) => [
    cards[at] ? html("a", {href: `#${cards[at].id}`}, result.subject) : result.subject,
    badge(toneOf(result), result.headline), result.score && scoreText(result.score),
  ]));
}

function triedCard({results, reach, coverage: {covered, total, missing}, checks}) {
  return card(say("How much was tried"),
      results.map(({subject, tried, baseline}) => html("p", {class: "tried"},
          html("b", {}, `${subject}: `), tried, baseline && `. ${baseline.headline}`)),
      reach.map((sentence) => prose(sentence, "soft")),
      covered > 0 && folded(say("Situations covered: {covered} of {total}", {covered, total}),
          prose(say("A situation is a kind of play in which a mistake can hide.")),
          missing.length > 0 && prose(say("These were not reached:")),
          html("ul", {class: "missing"}, missing.map(({name, description}) =>
            html("li", {}, html("code", {}, name), " ", description)))),
      checks.length > 0 && folded(say("Checks"), table([say("Name"), say("Cases"), say("What it covers")],
          checks.map((check) => [check.name, check.cases.toLocaleString("en"), check.covered]))));
}

function reportPage() {
  const {command, tone, headline, seconds, shard, errors, results, next} = DATA;
  const [firstFinding] = results.flatMap(({findings}) => findings);
  const cards = results.map((result, at) => resultCard(result, at, firstFinding));
  const isLoneFailure = results.length === 1 && firstFinding;
  const happened = [
    ...notices(errors.map((text) => say("Error: {text}", {text}))), ...warningsView(DATA),
    !isLoneFailure && results.length > 0 && resultsTable(results, cards),
  ].filter(Boolean);
  showPage(command, badge(tone, headline),
      [isLoneFailure && results[0].score && scoreText(results[0].score),
        seconds && say("The whole run took {time}", {time: duration(seconds)}),
        shard !== "1/1" && say("Shard {shard}", {shard})],
      happened.length > 0 && card(say("What happened"), happened), cards,
      triedCard(DATA), card(say("What to do next"), stepsView(next)));
}
