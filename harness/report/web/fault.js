/* global html, say, prose, copyButton, makeBoard */
/* exported answersView, faultView */

// The source around a suspect, and a button for each. A value that was seen stands at its own line.
function sourceView(suspects, {sources, observed}) {
  const why = html("div");
  const listing = html("div", {"class": "listing", "tabindex": 0, "aria-label": say("The source")});
  const buttons = suspects.map(({file, line}, index) =>
    html("button", {click: () => show(index)}, `${sources[file].name}:${line}`));
  function reveal() {
    const row = listing.querySelector("[aria-current=true]");
    if (row) listing.scrollTop = row.offsetTop - (listing.clientHeight - row.clientHeight) / 2;
  }
  function show(index) {
    const suspect = suspects[index];
    buttons.forEach((button, at) => button.setAttribute("aria-pressed", at === index));
    why.replaceChildren(prose(suspect.why));
    listing.replaceChildren(...sources[suspect.file].lines.map((text, at) =>
      html("div", {"aria-current": at + 1 === suspect.line}, html("span", {}, at + 1), html("code", {}, text),
          observed && observed.line === at + 1 && html("mark", {}, `${observed.name} = ${observed.value}`))));
    reveal();
  }
  new ResizeObserver(reveal).observe(listing); // It has no height until it is in the page.
  show(0);
  return html("div", {}, html("div", {class: "suspects row"}, html("h3", {}, say("Suspect line")), buttons),
      listing, why);
}

// `shown` is for the eye. Only the diagnosis has a diff for the file's own bytes, and may have none.
function patchView(shown, {patch, partial_patch: partial, changes}) {
  const block = html("pre", {tabindex: 0}, shown.split(/^/m).map((line) =>
    html("span", {class: {"+": "good", "-": "bad"}[line[0]] || ""}, line)));
  return html("div", {class: "patch"},
      html("h3", {}, changes.length > 0 ? say("Patch") : say("Partial patch")),
      patch || partial ? copyButton(say("Copy patch"), patch || partial, block) : block);
}

// The right answer beside the subject's, and beside the variable that was seen to hold a score.
function answersView({expected, actual}, observed) {
  const tile = (label, value, tone) => html("figure", {class: "answer"}, prose(label, "soft"),
      html(/^.{0,12}$/.test(value) ? "b" : "pre", {class: tone}, value));
  return Number.isInteger(expected) && html("div", {class: "pair"},
      tile(say("The right answer"), expected, "good"),
      tile(say("Its answer"), actual || "—", actual === String(expected) ? "" : "bad"),
      observed && tile(say("Its `{name}` after line {line}", observed), observed.value, ""));
}

function sceneFigure(frame, className) {
  const board = makeBoard();
  board.show(frame);
  return html("figure", {class: className}, html("figcaption", {}, frame[2]), board.element);
}

function statesView(fault, showWrongStep) {
  const {isModel, headline, scenes, notes, before, beforeNote, frame, observed} = fault.drawing;
  return html("div", {class: "states columns"},
      html("div", {},
          isModel && html("h3", {}, say("A model with this fault, and not the program's own states")),
          scenes.length === 0 ? answersView(fault, observed) :
              html("div", {class: "pair"}, scenes.map((scene) => sceneFigure(scene, "side"))),
          [headline, ...notes].map((sentence) => prose(sentence)),
          frame !== null && html("button", {click: showWrongStep}, say("Show this step in the replay"))),
      before && html("div", {class: "pair before"}, sceneFigure(before, ""), prose(beforeNote, "soft")));
}

// The line, the subject's own state beside the right one, and the patch, as far as each is known.
function faultView(fault, showWrongStep) {
  const {drawing, diagnosis} = fault;
  const told = [drawing.headline, ...diagnosis.suspects.map(({why}) => why)];
  const notes = [diagnosis.sanitizer, ...diagnosis.notes].filter((note) => note && !told.includes(note));
  return html("div", {class: "fault columns"},
      diagnosis.suspects.length > 0 && sourceView(diagnosis.suspects, drawing),
      statesView(fault, showWrongStep),
      (drawing.patch || notes.length > 0) && html("div", {},
          drawing.patch && patchView(drawing.patch, diagnosis), notes.map((note) => prose(note, "notice"))));
}
