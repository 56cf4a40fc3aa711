/* global html */
/* exported takeKeys, keyHelp, savePlace, savedPlace */

// The replays of a page that take keys, the one that was used last at the front.
const replaysByUse = [];

function isOnScreen({element}) {
  const {top, bottom} = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

// `replay` has an `element`, and `actions` by key.
function takeKeys(replay) {
  replaysByUse.push(replay);
  const use = () => replaysByUse.unshift(...replaysByUse.splice(replaysByUse.indexOf(replay), 1));
  replay.element.addEventListener('focusin', use);
}

document.addEventListener('keydown', (event) => {
  const key = event.key === ' ' ? 'Space' : event.key;
  const open = replaysByUse.filter(({element}) => !element.closest('details:not([open])'));
  const replay = open.find(isOnScreen) || open[0];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!replay || !replay.actions[key] || modified || event.defaultPrevented) return;
  // Inside a replay Space always plays, and Enter presses a button.
  const spaceIsTaken = event.target.matches('button:not(.replay *), summary, [type=checkbox]');
  if (key === 'Space' && spaceIsTaken) return;
  if (!isOnScreen(replay) && (key === 'Home' || key === 'End')) return;
  event.preventDefault();
  replay.actions[key]();
  replay.reveal();
});

function keyHelp() {
  const key = (name) => html('kbd', {}, name);
  return html('p', {class: 'keys soft small'}, key('←'), ' ', key('→'), ' step, ', key('Space'),
      ' play, ', key('Home'), ' ', key('End'), ' jump, ', key('↑'), ' ', key('↓'), ' in the tree');
}

// The address holds the step of one replay, so that reloading or sharing the page keeps it.
function savePlace(replay, place) {
  const hash = `#${new URLSearchParams({replay, ...place})}`;
  if (hash !== location.hash) history.replaceState(null, '', hash);
}

function savedPlace(replay) {
  const place = Object.fromEntries([...new URLSearchParams(location.hash.slice(1))]
      .map(([name, value]) => [name, parseInt(value, 10)]));
  return place.replay === replay ? place : null;
}
