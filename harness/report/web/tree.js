/* global html, svg */
/* exported linkNodes, pathThrough, makeTree */

// Gives each node of a game its index, its children and the first of them that is best.
function linkNodes(game) {
  const nodes = game.nodes.map((node, index) => ({...node, index, children: []}));
  for (const node of nodes) {
    node.parent = nodes[node.parent];
    if (!node.parent) continue;
    node.parent.children.push(node);
    if (!node.parent.best && node.total === node.parent.total) node.parent.best = node;
  }
  return nodes;
}

// From the root to `node`, and on from there in the best way.
function pathThrough(node) {
  const path = [];
  for (let above = node; above; above = above.parent) path.unshift(above);
  for (let below = node.best; below; below = below.best) path.push(below);
  return path;
}

// A column for each bite. A node's best choice stays on its row, so the best route is the top row.
function layOut(root) {
  const places = new Map();
  let row = 0;
  let deepest = 0;
  (function visit(node, depth) {
    places.set(node, {x: 26 + depth * 52, y: 26 + row * 38});
    deepest = Math.max(deepest, depth);
    if (!node.best) row++;
    else visit(node.best, depth + 1);
    node.children.filter((child) => child !== node.best).forEach((child) => visit(child, depth + 1));
  })(root, 0);
  return {places, width: deepest * 52 + 150, height: row * 38 + 14};
}

function makeTree(nodes, choose) {
  const {places, width, height} = layOut(nodes[0]);
  const best = new Set(pathThrough(nodes[0]));
  const classOf = (name, node) => best.has(node) ? `${name} best` : name;

  const edges = nodes.slice(1).map((node) => {
    const [from, to] = [places.get(node.parent), places.get(node)];
    const bend = to.y === from.y ? '' : `V${to.y - 12}q0 12 12 12`;
    return svg('path', {class: classOf('edge', node), d: `M${from.x} ${from.y}${bend}H${to.x}`});
  });
  const totals = nodes.filter((node) => !node.best).map((node) => svg('text',
      {class: classOf('total', node), x: places.get(node).x + 23, y: places.get(node).y},
      `= ${node.score}${node.score === nodes[0].total ? ' ★ best' : ''}`));
  const discs = nodes.map((node) => svg('g', {
    'class': classOf('node', node), 'data-node': node.index, 'role': 'button', 'tabindex': -1,
    'transform': `translate(${places.get(node).x} ${places.get(node).y})`,
    'click': () => choose(node),
  }, svg('title', {}, `${node.bite[2]} At best ${node.total} in the end.`),
  svg('circle', {class: 'ring', r: 18}), svg('circle', {class: 'disc', r: 14}),
  svg('text', {}, node.eaten || 'S')));

  let current = nodes[0];
  function keydown(event) {
    const step = {ArrowUp: -1, ArrowDown: 1}[event.key];
    if (!step) return;
    event.preventDefault();
    const column = [...places.keys()].filter((node) => places.get(node).x === places.get(current).x);
    choose(column[column.indexOf(current) + step] || current);
  }
  const element = html('div', {'class': 'tree', 'role': 'group', 'aria-label': 'Search tree', keydown},
      svg('svg', {width, height}, edges, totals, discs));

  // Only the current node is a tab stop. It scrolls into view within the tree, not the page.
  function show(node) {
    const hadFocus = element.contains(document.activeElement);
    discs[current.index].removeAttribute('aria-current');
    discs[current.index].setAttribute('tabindex', -1);
    current = node;
    discs[node.index].setAttribute('aria-current', true);
    discs[node.index].setAttribute('tabindex', 0);
    if (hadFocus) discs[node.index].focus({preventScroll: true});
    const {x, y} = places.get(node);
    const within = (scroll, at, size) => Math.min(Math.max(scroll, at + 60 - size), at - 40);
    element.scrollTo(within(element.scrollLeft, x, element.clientWidth),
        within(element.scrollTop, y, element.clientHeight));
  }
  return {element, show};
}
