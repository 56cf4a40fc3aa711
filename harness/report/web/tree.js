/* global html, svg, pathTo, pathThrough, counted */
/* exported makeTree */

const COLUMN_WIDTH = 62;
const TREE_MARGIN = 32;

const bestFirst = (node) => node.best ?
    [node.best, ...node.children.filter((child) => child !== node.best)] : [];

// A column for each bite, which holds the choices that `path` has there. The others stay folded.
function layOutFolded(path) {
  const places = new Map([[path[0], {x: TREE_MARGIN, y: 28}]]);
  path.forEach((node, depth) => bestFirst(node).forEach((child, rank) =>
    places.set(child, {x: TREE_MARGIN + (depth + 1) * COLUMN_WIDTH, y: 28 + rank * 62})));
  return places;
}

// A row for each route. A node's best choice stays on its row, so the best route is the top row.
function layOutWhole(root) {
  const places = new Map();
  let row = 0;
  (function visit(node, depth) {
    places.set(node, {x: TREE_MARGIN + depth * COLUMN_WIDTH, y: 28 + row * 40});
    if (!node.best) row++;
    bestFirst(node).forEach((child) => visit(child, depth + 1));
  })(root, 0);
  return places;
}

// `wrong` is the node to mark as wrong, if there is one.
function makeTree(root, wrong, choose) {
  const best = new Set(pathThrough(root));
  const towardsWrong = new Set(wrong ? pathTo(wrong) : []);
  const element = html('div', {'class': 'tree', 'role': 'group', 'aria-label': 'Search tree', keydown});
  let drawn = {};
  let places = null;
  let discs = null;
  let current = root;

  function edge(node, path) {
    const [from, to] = [places.get(node.parent), places.get(node)];
    const middle = (from.x + to.x) / 2;
    const turn = Math.sign(to.y - from.y) * 8;
    const bend = turn ? `H${middle - 8}q8 0 8 ${turn}V${to.y - turn}q0 ${turn} 8 ${turn}` : '';
    return svg('path', {
      class: `edge ${best.has(node) ? 'best' : ''} ${path.includes(node) ? 'played' : ''}`,
      d: `M${from.x} ${from.y}${bend}H${to.x}`,
    });
  }

  function disc(node, whole) {
    const isFolded = Boolean(node.best) && !places.has(node.best);
    const isWrong = node === wrong || (isFolded && towardsWrong.has(node));
    const isTop = node.total === root.total;
    const {x, y} = places.get(node);
    return svg('g', {
      'class': `node ${best.has(node) ? 'best' : ''} ${isWrong ? 'wrong' : ''}`,
      'data-node': node.index, 'role': 'button', 'tabindex': -1, 'transform': `translate(${x} ${y})`,
      'click': () => choose(node),
    }, svg('title', {}, `${node.bite[2]} At best ${node.total} in the end.`,
        isFolded && ` It folds ${counted(node.below, 'more bite')}.`,
        isWrong && ` The wrong step is ${node === wrong ? 'here' : 'in this branch'}.`),
    svg('rect', {class: 'target', x: -22, y: -20, width: whole && !node.best ? 92 : 44,
      height: whole ? 40 : 56}),
    svg('circle', {class: 'ring', r: 18}),
    isFolded && svg('circle', {class: 'disc', r: 14, cx: 5}),
    svg('circle', {class: 'disc', r: 14}), svg('text', {class: 'eaten'}, node.eaten || 'S'),
    isWrong && svg('text', {class: 'cross', x: 17, y: -15}, '✗'),
    (isFolded || !node.best) && svg('text',
        {class: isTop ? 'total top' : 'total', x: whole ? 46 : 0, y: whole ? 0 : 27},
        `${isFolded ? '≤' : '='} ${node.total}${isTop ? ' ★' : ''}`));
  }

  function draw(path, whole) {
    places = whole ? layOutWhole(root) : layOutFolded(path);
    discs = new Map([...places.keys()].map((node) => [node, disc(node, whole)]));
    const furthest = (axis) => Math.max(...[...places.values()].map((place) => place[axis]));
    element.classList.toggle('unfolded', whole);
    element.replaceChildren(svg('svg', {width: furthest('x') + (whole ? 84 : 34), height: furthest('y') + 38},
        [...places.keys()].slice(1).map((node) => edge(node, path)), [...discs.values()]));
    drawn = {last: path[path.length - 1], whole};
  }

  function keydown(event) {
    const step = {ArrowUp: -1, ArrowDown: 1}[event.key];
    if (!step) return;
    event.preventDefault();
    const column = [...places.keys()].filter((node) => places.get(node).x === places.get(current).x);
    choose(column[column.indexOf(current) + step] || current);
  }

  // Scrolls the tree, and not the page, until the current node and its choices are in view.
  function reveal() {
    const {x, y} = places.get(current);
    const within = (scroll, at, size, after) => Math.min(Math.max(scroll, at + after - size), at - 40);
    element.scrollTo(within(element.scrollLeft, x, element.clientWidth, COLUMN_WIDTH + 34),
        within(element.scrollTop, y, element.clientHeight, 36));
  }
  new ResizeObserver(() => element.clientWidth > 0 && reveal()).observe(element);

  // Only the current node is a tab stop.
  function show(node, path, whole) {
    const hadFocus = element.contains(document.activeElement);
    const {scrollLeft, scrollTop} = element;
    if (drawn.last !== path[path.length - 1] || drawn.whole !== whole) draw(path, whole);
    current = node;
    for (const [other, shape] of discs) {
      shape.setAttribute('aria-current', other === node);
      shape.setAttribute('tabindex', other === node ? 0 : -1);
    }
    if (hadFocus) discs.get(node).focus({preventScroll: true});
    element.scrollTo(scrollLeft, scrollTop);
    if (element.clientWidth > 0) reveal();
  }
  return {element, show};
}
