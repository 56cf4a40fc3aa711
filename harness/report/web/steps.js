/* exported linkNodes, pathTo, pathThrough, stepsAlong */

// Gives each node of a game its index, its frames, its children, the first of them that is best,
// and the number of bites below it.
function linkNodes(game) {
  const nodes = game.nodes.map((node, index) =>
    ({...node, index, children: [], below: 0, frames: [node.bite, ...node.turns, node.swim]}));
  for (const node of nodes) {
    node.parent = nodes[node.parent];
    if (!node.parent) continue;
    node.parent.children.push(node);
    if (!node.parent.best && node.total === node.parent.total) node.parent.best = node;
    pathTo(node.parent).forEach((above) => above.below++);
  }
  return nodes;
}

function pathTo(node) {
  return node.parent ? [...pathTo(node.parent), node] : [node];
}

// From the root to `node`, and on from there in the best way.
function pathThrough(node) {
  return node.best ? pathThrough(node.best) : pathTo(node);
}

function stepsAlong(game, path, everyFish) {
  const steps = game.given ? [{node: path[0], frame: game.given, score: 0}] : [];
  for (const node of path) {
    const frames = everyFish ? node.frames : [node.bite, node.swim];
    steps.push(...frames.map((frame) => ({node, frame, score: node.score})));
  }
  return steps;
}
