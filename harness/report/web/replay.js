/* global html, say, prose, badge, makeBoard, linkNodes, pathTo, pathThrough, makeTree */
/* exported replayPlace */

const MILLISECONDS_A_STEP = 900;
// The address holds the replay's place and step, so that reloading or sharing the page keeps them.
const SAVED = Object.fromEntries([...new URLSearchParams(location.hash.slice(1))]
    .map(([name, value]) => [name, parseInt(value, 10)]));

let replay = null;
let placeCount = 0;

// The board, its controls and the search tree. `drawing` may name a step to mark as wrong.
function makeReplay(game, drawing, id) {
  const nodes = linkNodes(game);
  const place = nodes[drawing.node || 0];
  const wrongFrame = place.frames[drawing.frame];
  const wrongNode = nodes[drawing.untried] || place;
  const ownPath = drawing.isRoute ? pathTo(place) : pathThrough(wrongNode);
  const isWrongTurn = place.frames.slice(1, -1).includes(wrongFrame);
  const saved = SAVED.replay === id && nodes[SAVED.end] ? SAVED : {turns: Number(isWrongTurn)};
  let path = saved === SAVED ? pathTo(nodes[saved.end]) : ownPath;
  let steps = [];
  let at = 0;
  let timer = null;

  const board = makeBoard();
  const tree = makeTree(nodes[0], wrongFrame && wrongNode, choose);
  const [score, progress] = [html("b", {class: "score"}), html("span", {class: "soft"})];
  const caption = html("p", {"class": "caption", "aria-live": "polite"});
  const slider = html("input", {"type": "range", "min": 0, "aria-label": say("Step of the game"),
    "input": () => go(Number(slider.value))});
  const checkbox = (state) => Object.assign(
      html("input", {type: "checkbox", change: () => follow(path, steps[at])}), {checked: state === 1});
  const [everyFish, unfold] = [checkbox(saved.turns), checkbox(saved.whole)];
  const actions = {
    "Home": () => go(0), "ArrowLeft": () => go(at - 1), " ": togglePlay,
    "ArrowRight": () => go(at + 1), "End": () => go(steps.length - 1),
  };
  const buttons = [say("Start"), say("Back"), say("Play"), say("Next"), say("End")].map((label, index) =>
    html("button", {class: index === 2 ? "primary" : "", click: Object.values(actions)[index]}, label));

  function listSteps() {
    const shown = ({frames}) => everyFish.checked ? frames : [frames[0], frames[frames.length - 1]];
    steps = path.flatMap((node) => shown(node).map((frame) => ({node, frame})));
    if (game.given) steps.unshift({node: nodes[0], frame: game.given});
  }

  function show(index) {
    at = Math.max(0, Math.min(index, steps.length - 1));
    const {node, frame} = steps[at];
    if (at === steps.length - 1) pause();
    board.show(frame);
    tree.show(node, path, unfold.checked);
    element.classList.toggle("at-wrong-step", frame === wrongFrame);
    score.textContent = say("Score {score} of {total}",
        {score: frame === game.given ? 0 : node.score, total: path[path.length - 1].score});
    caption.textContent = frame[2];
    progress.textContent = say("Step {step} of {count}", {step: at + 1, count: steps.length});
    Object.assign(slider, {max: steps.length - 1, value: at});
  }

  function advance(index) {
    show(index);
    history.replaceState(null, "", `#${new URLSearchParams({replay: id, end: path[path.length - 1].index,
      turns: Number(everyFish.checked), whole: Number(unfold.checked), step: at + 1})}`);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    buttons[2].textContent = say("Play");
  }

  function go(index) {
    pause();
    advance(index);
  }

  function togglePlay() {
    if (timer !== null) return pause();
    timer = setInterval(() => advance(at + 1), MILLISECONDS_A_STEP);
    buttons[2].textContent = say("Pause");
    return advance((at + 1) % steps.length);
  }

  // Goes to `frame` on a path or, if that is not among its steps, to its node's bite.
  function follow(newPath, {node, frame}) {
    path = newPath;
    listSteps();
    const find = (wanted) => steps.findIndex((step) => step.frame === wanted);
    go(find(frame) >= 0 ? find(frame) : find(node.frames[0]));
    element.scrollIntoView({block: "nearest"});
  }

  // A node off the present route brings its own best route with it.
  function choose(node) {
    follow(path.includes(node) ? path : pathThrough(node), {node});
  }

  // Lands on the bite after which the present route left the best one.
  function returnToBest() {
    const best = pathThrough(nodes[0]);
    follow(best, {node: pathTo(steps[at].node).filter((node) => best.includes(node)).pop()});
  }

  function showWrongStep() {
    if (isWrongTurn) everyFish.checked = true;
    follow(ownPath, {node: place, frame: wrongFrame});
  }

  // The longest caption holds the room for all, so that nothing moves while the game plays.
  const longest = nodes.flatMap(({frames}) => frames.map(([, , text]) => text))
      .reduce((one, other) => other.length > one.length ? other : one);
  const element = html("div", {class: "replay", tabindex: -1}, board.element,
      html("div", {}, html("div", {class: "controls row"}, buttons), slider,
          html("div", {class: "standing row"}, score, progress),
          html("div", {class: "caption-box"}, html("p", {class: "room"}, longest), caption),
          wrongFrame && html("p", {class: "flag"}, badge("bad", say("It leaves the rules at this step.")))),
      tree.element,
      html("div", {class: "tools row"}, html("button", {click: returnToBest}, "★ ", say("Best route")),
          wrongFrame && html("button", {click: showWrongStep}, "✗ ", say("Wrong step")),
          html("label", {}, everyFish, say("Each fish's turn")),
          html("label", {}, unfold, say("Unfold all ({count})", {count: nodes.length}))));
  listSteps();
  show((saved.step || 1) - 1);
  return {id, element, actions, pause, showWrongStep};
}

// A page has one replay, which moves to the place that last asked for it.
function replayPlace(game, drawing, startsOpen) {
  const id = placeCount++;
  const element = html("div", {class: "replay-place"},
      html("button", {click: () => open().element.focus()}, say("Replay the game by the rules")),
      prose(say("Each disc is a fish that is eaten. A folded branch shows the most that it scores."), "soft"),
      prose(say("Keys: {sideways} step, `Space` plays, `Home` `End` jump, {upright} move in the tree.",
          {sideways: "`←` `→`", upright: "`↑` `↓`"}), "soft"));
  function open() {
    if (replay && replay.id === id) return replay;
    if (replay) {
      replay.pause();
      replay.element.remove();
    }
    replay = makeReplay(game, drawing, id);
    element.prepend(replay.element);
    return replay;
  }
  function showWrongStep() {
    open().element.focus({preventScroll: true});
    replay.showWrongStep();
  }
  if (startsOpen || SAVED.replay === id) open();
  return {element, showWrongStep};
}

// Keys belong to what has the focus. While nothing has, a replay on screen gets all but Space.
document.addEventListener("keydown", (event) => {
  const {key, target, altKey, ctrlKey, metaKey, shiftKey} = event;
  if (!replay || !replay.actions[key] || altKey || ctrlKey || metaKey || shiftKey) return;
  const {top, bottom} = replay.element.getBoundingClientRect();
  const isUnclaimed = target === document.body && key !== " " && bottom > 0 && top < innerHeight;
  if (!isUnclaimed && !replay.element.contains(target)) return;
  // Inside the replay Space plays, and Enter presses a button.
  if (key === " " && target.type === "checkbox") return;
  event.preventDefault();
  replay.actions[key]();
  replay.element.scrollIntoView({block: "nearest"});
});
