/* global html, svg, say */
/* exported linkNodes, pathTo, pathThrough, makeTree */

const COLUMN_WIDTH = 62;
const ROW_HEIGHT = 54;

// Gives each node of a game its index, its parent, and its children with the best first.
function linkNodes(game) {
  const nodes = game.nodes.map((node, index) => ({...node, index, children: []}));
  for (const node of nodes) {
    node.parent = nodes[node.parent];
    if (node.parent) node.parent.children.push(node);
  }
  nodes.forEach(({children}) => children.sort((one, other) => other.total - one.total));
  return nodes;
}

const pathTo = (node) => node.parent ? [...pathTo(node.parent), node] : [node];
// From the root to `node`, and on from there in the best way.
const pathThrough = (node) => node.children[0] ? pathThrough(node.children[0]) : pathTo(node);

// A column for each bite. It holds the choices that `path` has there or, if `whole`, a row for each route.
function layOut(path, whole) {
  const places = new Map();
  (function visit(node, column, row) {
    places.set(node, {x: 32 + column * COLUMN_WIDTH, y: 24 + row * ROW_HEIGHT});
    let rows = 0;
    for (const child of whole || path.includes(node) ? node.children : []) {
      rows += visit(child, column + 1, whole ? row + rows : rows);
    }
    return whole ? Math.max(rows, 1) : 1;
  })(path[0], 0, 0);
  return places;
}

// `wrong` is the node to mark as wrong, if there is one.
function makeTree(root, wrong, choose) {
  const best = pathThrough(root);
  const element = html("div", {"class": "tree", "role": "group", "aria-label": say("Search tree"), keydown});
  let places = null;
  let current = root;

  function edge(node, path) {
    const [from, to] = [places.get(node.parent), places.get(node)];
    return svg("path", {class: path.includes(node) ? "edge played" : "edge",
      d: `M${from.x} ${from.y}h${COLUMN_WIDTH / 2}V${to.y}H${to.x}`});
  }

  // Only the current node is a tab stop. The star is kept for the best total of the whole game.
  function disc([node, {x, y}]) {
    const isLast = !places.has(node.children[0]);
    const isWrong = node === wrong || (isLast && wrong && pathTo(wrong).includes(node));
    const total = `${node.children[0] ? "≤" : "="} ${node.total}${node.total === root.total ? " ★" : ""}`;
    const title = say("The best total from here is {total}.", node);
    return svg("g", {
      "class": `node ${best.includes(node) ? "best" : ""} ${isWrong ? "wrong" : ""}`,
      "data-node": node.index, "role": "button", "transform": `translate(${x} ${y})`,
      "aria-current": node === current, "tabindex": node === current ? 0 : -1, "click": () => choose(node),
    }, svg("title", {}, node.frames[0][2], " ", title), svg("circle", {class: "ring", r: 19}),
    svg("circle", {class: "disc", r: 14}), svg("text", {class: "eaten"}, node.eaten || "S"),
    isWrong && svg("text", {class: "cross", x: 19, y: -14}, "✗"),
    isLast && svg("text", {class: "total", y: 27}, total));
  }

  function keydown(event) {
    const step = {ArrowUp: -1, ArrowDown: 1}[event.key];
    if (!step) return;
    event.preventDefault();
    const column = [...places.keys()].filter((node) => places.get(node).x === places.get(current).x);
    choose(column[column.indexOf(current) + step] || current);
  }

  // Scrolls the tree, and not the page, to the current node.
  function reveal() {
    const {x, y} = places.get(current);
    element.scrollTo(x - element.clientWidth / 2, y - element.clientHeight / 2);
  }
  new ResizeObserver(reveal).observe(element);

  function show(node, path, whole) {
    const hadFocus = element.contains(document.activeElement);
    current = node;
    places = layOut(path, whole);
    const size = (axis) => 36 + Math.max(...[...places.values()].map((place) => place[axis]));
    element.replaceChildren(svg("svg", {width: size("x"), height: size("y")},
        [...places.keys()].slice(1).map((child) => edge(child, path)), [...places].map(disc)));
    if (hadFocus) element.querySelector("[aria-current=true]").focus({preventScroll: true});
    reveal();
  }
  return {element, show};
}
