/* global html, counted, makeBoard, linkNodes, pathTo, pathThrough, stepsAlong, makeTree */
/* global takeKeys, keyHelp, savePlace, savedPlace */
/* exported makeReplay */

const MILLISECONDS_A_STEP = 900;

// The star is kept for the best total of the whole game.
function choiceButton(child, path, isUntried, choose) {
  const isTop = child.total === path[0].total;
  return html('button', {'aria-current': path.includes(child), 'click': () => choose(child)},
      html('span', {}, html('b', {}, `Fish ${child.eaten}`), ` ${child.cell}`),
      html('span', {class: 'soft'}, `at best ${child.total}${isTop ? ' ★' : ''}`),
      isUntried && html('span', {class: 'bad'}, '✗ not tried'));
}

// The longest caption holds the room for all, so that nothing moves while the game plays.
function captionBox(nodes, caption) {
  const texts = nodes.flatMap(({frames}) => frames.map(([, , text]) => text));
  const longest = texts.reduce((one, other) => other.length > one.length ? other : one);
  return html('div', {class: 'caption-box'}, html('p', {class: 'room'}, longest), caption);
}

// The board, its controls and the search tree. `id` numbers the replays of a page.
function makeReplay(game, id, divergence) {
  const nodes = linkNodes(game);
  const place = divergence && nodes[divergence.node];
  const wrongFrame = divergence && divergence.found && place.frames[divergence.frame];
  const untried = divergence && nodes[divergence.untried];
  const ownPath = !divergence ? pathThrough(nodes[0]) :
      divergence.isRoute ? pathTo(place) : pathThrough(untried || place);
  let path = ownPath;
  let steps = [];
  let at = 0;
  let timer = null;

  const board = makeBoard();
  const tree = makeTree(nodes[0], wrongFrame && (untried || place), choose);
  const score = html('span', {class: 'score'});
  const flag = html('span', {class: 'flag badge bad'}, '✗ Wrong');
  const caption = html('p', {'class': 'caption', 'aria-live': 'polite'});
  const choices = html('div', {class: 'choices'});
  const progress = html('span', {class: 'progress soft'});
  const slider = html('input', {'type': 'range', 'min': 0, 'aria-label': 'Step',
    'input': () => go(Number(slider.value))});
  const everyFish = html('input', {type: 'checkbox', change: () => follow(path, steps[at])});
  const unfold = html('input', {type: 'checkbox', change: () => go(at)});
  const actions = {
    Home: () => go(0), ArrowLeft: () => go(at - 1), Space: togglePlay,
    ArrowRight: () => go(at + 1), End: () => go(steps.length - 1),
  };
  const buttons = ['Start', '‹ Back', 'Play', 'Next ›', 'End'].map((label, index) =>
    html('button', {click: Object.values(actions)[index]}, label));
  const [start, back, play, next, end] = buttons;
  play.classList.add('primary');
  const toBest = html('button', {click: returnToBest}, '★ Best route');

  function show(index) {
    at = Math.max(0, Math.min(index, steps.length - 1));
    const {node, frame} = steps[at];
    const isLast = at === steps.length - 1;
    if (isLast) pause();
    board.show(frame);
    tree.show(node, path, unfold.checked);
    element.classList.toggle('at-wrong-step', frame === wrongFrame);
    score.replaceChildren(`Score ${steps[at].score} `,
        html('span', {class: 'soft'}, `of ${path[path.length - 1].score}`));
    caption.textContent = frame[2];
    if (choices.contains(document.activeElement)) next.focus({preventScroll: true});
    choices.replaceChildren(...(frame === node.swim ? node.children : [])
        .map((child) => choiceButton(child, path, child === untried, choose)));
    progress.textContent = `Step ${at + 1} of ${steps.length}`;
    Object.assign(slider, {max: steps.length - 1, value: at});
    [start, back].forEach((button) => button.setAttribute('aria-disabled', at === 0));
    [next, end].forEach((button) => button.setAttribute('aria-disabled', isLast));
    toBest.setAttribute('aria-disabled', path.includes(pathThrough(nodes[0]).pop()));
  }

  function advance(index) {
    show(index);
    savePlace(id, {end: path[path.length - 1].index, turns: Number(everyFish.checked),
      whole: Number(unfold.checked), step: at + 1});
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = 'Play';
  }

  function go(index) {
    pause();
    advance(index);
  }

  function togglePlay() {
    if (timer !== null) return pause();
    timer = setInterval(() => advance(at + 1), MILLISECONDS_A_STEP);
    play.textContent = 'Pause';
    return advance((at + 1) % steps.length);
  }

  // Goes to `frame` on a path or, if turns are hidden and it is one, to its node's bite.
  function follow(newPath, {node, frame}) {
    path = newPath;
    steps = stepsAlong(game, path, everyFish.checked);
    const find = (wanted) => steps.findIndex((step) => step.frame === wanted);
    go(find(frame) >= 0 ? find(frame) : find(node.bite));
  }

  // A node off the present route brings its own best route with it.
  function choose(node) {
    follow(path.includes(node) ? path : pathThrough(node), {node});
    reveal();
  }

  // Lands on the choice at which the present route left the best one.
  function returnToBest() {
    const best = pathThrough(nodes[0]);
    const fork = pathTo(steps[at].node).filter((node) => best.includes(node)).pop();
    follow(best, fork === steps[at].node ? steps[at] : {node: fork, frame: fork.swim});
  }

  function showWrongStep() {
    if (place.turns.includes(wrongFrame)) everyFish.checked = true;
    follow(ownPath, {node: place, frame: wrongFrame});
    element.focus({preventScroll: true});
    element.focus({preventScroll: true});
    reveal();
  }

  // On a narrow screen the board sticks to the top, so it is in view whenever the rest is.
  function reveal() {
    const {top, bottom} = board.element.getBoundingClientRect();
    if (top < -1 || bottom > innerHeight) element.scrollIntoView();
  }

  const element = html('div', {class: 'replay', tabindex: -1},
      html('div', {class: 'stage'}, board.element),
      html('div', {class: 'panel'}, html('div', {class: 'controls row'}, buttons), slider,
          html('div', {class: 'row between'}, progress, html('label', {}, everyFish, ' Each fish’s turn')),
          html('p', {class: 'standing'}, score, wrongFrame && flag),
          captionBox(nodes, caption), choices),
      html('div', {class: 'whole'},
          html('div', {class: 'row tools'}, html('h3', {}, 'Search tree'), toBest,
              wrongFrame && html('button', {click: showWrongStep}, '✗ Wrong step'),
              html('label', {}, unfold,
                  ` Unfold all ${counted(nodes.length, game.given ? 'bite' : 'state')}`)),
          tree.element,
          html('p', {class: 'soft small'}, 'Each disc is the fish just eaten. A double disc is a ' +
              'folded branch, with the most that it scores. ★ is the best total of all.'),
          keyHelp()));
  element.tabIndex = -1; // A click anywhere in it gives it the keys.
  takeKeys({element, actions, reveal});

  const saved = savedPlace(id);
  if (saved && nodes[saved.end]) path = pathTo(nodes[saved.end]);
  everyFish.checked = saved ? saved.turns === 1 : Boolean(wrongFrame) && place.turns.includes(wrongFrame);
  unfold.checked = Boolean(saved) && saved.whole === 1;
  steps = stepsAlong(game, path, everyFish.checked);
  show(saved && saved.step ? saved.step - 1 : 0);
  return {element, showWrongStep};
}
