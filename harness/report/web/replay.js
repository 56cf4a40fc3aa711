/* global html, counted, makeBoard, linkNodes, pathThrough, makeTree */
/* exported makeReplay */

const MILLISECONDS_A_STEP = 900;

function stepsAlong(game, path, everyFish) {
  const steps = game.given ? [{node: path[0], frame: game.given, score: 0}] : [];
  for (const node of path) {
    const frames = [node.bite, ...(everyFish ? node.turns : []), node.swim];
    steps.push(...frames.map((frame) => ({node, frame, score: node.score})));
  }
  return steps;
}

function choiceButton(child, path, choose) {
  return html('button', {'aria-current': path.includes(child), 'click': () => choose(child)},
      html('span', {}, html('b', {}, `Fish ${child.eaten}`), ` at ${child.cell}`),
      html('span', {class: 'soft'},
          `${child.total === child.parent.total ? '★ ' : ''}at best ${child.total}`));
}

function keyHelp() {
  const key = (name) => html('kbd', {}, name);
  return html('p', {class: 'keys soft small'}, key('←'), ' ', key('→'), ' step, ', key('Space'),
      ' play, ', key('Home'), ' ', key('End'), ' jump, ', key('↑'), ' ', key('↓'), ' in the tree');
}

// The board, its controls and the search tree. Keys work while the focus is inside `element`;
// a page with a single replay may pass every key to keydown().
function makeReplay(game) {
  const nodes = linkNodes(game);
  let path = pathThrough(nodes[0]);
  let steps = stepsAlong(game, path, false);
  let at = 0;
  let timer = null;

  const board = makeBoard();
  const tree = makeTree(nodes, choose);
  const score = html('p', {class: 'score'});
  const caption = html('p', {'class': 'caption', 'aria-live': 'polite'});
  const choices = html('div', {class: 'choices'});
  const progress = html('span', {class: 'progress soft'});
  const slider = html('input', {'type': 'range', 'min': 0, 'aria-label': 'Step',
    'input': () => go(Number(slider.value))});
  const everyFish = html('input', {type: 'checkbox', change: changeDetail});
  const actions = {
    Home: ['Start', () => go(0)],
    ArrowLeft: ['‹ Back', () => go(at - 1)],
    Space: ['Play', togglePlay],
    ArrowRight: ['Next ›', () => go(at + 1)],
    End: ['End', () => go(steps.length - 1)],
  };
  const buttons = Object.values(actions).map(([label, click]) => html('button', {click}, label));
  const [start, back, play, next, end] = buttons;
  play.classList.add('primary');

  function show(index) {
    at = Math.max(0, Math.min(index, steps.length - 1));
    const {node, frame} = steps[at];
    const isLast = at === steps.length - 1;
    if (isLast) pause();
    board.show(frame);
    tree.show(node);
    score.replaceChildren(`Score ${steps[at].score} `,
        html('span', {class: 'soft'}, `of ${path[path.length - 1].score} on this route`));
    caption.textContent = frame[2];
    if (choices.contains(document.activeElement)) next.focus({preventScroll: true});
    choices.replaceChildren(...(frame === node.swim ? node.children : [])
        .map((child) => choiceButton(child, path, choose)));
    progress.textContent = `Step ${at + 1} of ${steps.length}`;
    Object.assign(slider, {max: steps.length - 1, value: at});
    [start, back].forEach((button) => button.setAttribute('aria-disabled', at === 0));
    [next, end].forEach((button) => button.setAttribute('aria-disabled', isLast));
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = 'Play';
  }

  function go(index) {
    pause();
    show(index);
  }

  function togglePlay() {
    if (timer !== null) return pause();
    timer = setInterval(() => show(at + 1), MILLISECONDS_A_STEP);
    play.textContent = 'Pause';
    return show((at + 1) % steps.length);
  }

  // A node off the present route brings its own best route with it.
  function choose(node) {
    if (!path.includes(node)) path = pathThrough(node);
    steps = stepsAlong(game, path, everyFish.checked);
    go(steps.findIndex(({frame}) => frame === node.bite));
  }

  function changeDetail() {
    const shown = steps[at];
    steps = stepsAlong(game, path, everyFish.checked);
    const find = (wanted) => steps.findIndex(({frame}) => frame === wanted);
    go(find(shown.frame) >= 0 ? find(shown.frame) : find(shown.node.bite));
  }

  function keydown(event) {
    const key = event.key === ' ' ? 'Space' : event.key;
    const hasOwnUse = key === 'Space' && event.target.matches('button, summary, [type=checkbox]');
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!actions[key] || hasOwnUse || modified || event.defaultPrevented) return;
    event.preventDefault();
    actions[key][1]();
  }

  const element = html('div', {class: 'replay', tabindex: -1, keydown}, board.element,
      html('div', {class: 'panel'}, html('div', {class: 'controls row'}, buttons), slider,
          html('div', {class: 'row between'}, progress,
              html('label', {}, everyFish, ' Show each fish’s turn')),
          score, caption, choices),
      html('div', {class: 'whole'},
          html('h3', {}, 'Search tree ', html('span', {class: 'soft small'},
              `${counted(nodes.length, 'position')}, each named by the fish just eaten`)),
          tree.element, keyHelp()));
  show(0);
  return {element, keydown, showNode: (index) => choose(nodes[index])};
}
