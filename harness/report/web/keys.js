/* global html */
/* exported takeKeys, keyHelp, savePlace, savedPlace */

const replays = [];

function isOnScreen({element}) {
  const {top, bottom} = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight && !element.closest('details:not([open])');
}

// `replay` has an `element`, and `actions` by key.
function takeKeys(replay) {
  replays.push(replay);
}

// Keys belong to what has the focus. While nothing has, Space is the browser's, to scroll with.
function replayFor(key, focused) {
  if (focused !== document.body) return replays.find(({element}) => element.contains(focused));
  return key !== 'Space' && replays.find(isOnScreen);
}

document.addEventListener('keydown', (event) => {
  const key = event.key === ' ' ? 'Space' : event.key;
  const replay = replayFor(key, event.target);
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!replay || !replay.actions[key] || modified || event.defaultPrevented) return;
  // Inside a replay Space always plays, and Enter presses a button.
  if (key === 'Space' && event.target.matches('summary, [type=checkbox]')) return;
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
