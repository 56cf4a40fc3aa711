/* exported html, svg, pageData, showPage, card, table, badge, counted, duration, copyButton, prose */

const MILLISECONDS_OF_NOTICE = 2000;

// Strings become text nodes, never markup. Null, false and empty children are left out.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

function pageData() {
  return JSON.parse(document.getElementById('data').textContent);
}

function showPage(command, title, facts, ...sections) {
  const brand = `sharkcheck ${command}`;
  const header = html('header', {}, html('p', {class: 'brand'}, brand), html('h1', {}, title),
      html('p', {class: 'soft'}, facts.filter(Boolean).join(' · ')));
  fill(document.querySelector('main'), {}, [header, sections]);
  document.title = `${header.querySelector('h1').textContent} · ${brand}`;
}

function card(title, ...children) {
  return html('section', {class: 'card'}, title && html('h2', {}, title), children);
}

// `columns` maps each heading to the class of its cells.
function table(columns, rows) {
  const classes = Object.values(columns);
  const cells = (tag, row) => row.map((cell, at) => html(tag, {class: classes[at]}, cell));
  return html('div', {class: 'scroll'}, html('table', {},
      html('thead', {}, html('tr', {}, cells('th', Object.keys(columns)))),
      html('tbody', {}, rows.map((row) => html('tr', {}, cells('td', row))))));
}

// The sign says what the colour says.
function badge(tone, text) {
  return html('span', {class: `badge ${tone}`}, {good: '✓ ', bad: '✗ ', warn: '! '}[tone], text);
}

function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

function duration(seconds) {
  const [scale, unit] = seconds >= 1 || seconds === 0 ? [1, 's'] :
      seconds >= 1e-3 ? [1e3, 'ms'] : [1e6, 'µs'];
  return `${Number((seconds * scale).toPrecision(3)).toLocaleString('en')} ${unit}`;
}

// Keeps each --option whole at the end of a line, and shows `commands` as code.
function prose(text) {
  return text.split(/(`[^`]{1,24}`|--[a-z-]{1,16}(?: \d{1,10}[smh]?\b)?)/).map((piece, at) =>
    at % 2 === 0 ? piece : html('code', {class: 'whole-word'}, piece.replace(/`/g, '')));
}

function textBlock(text) {
  return html('pre', {}, text.split(/(--[a-z-]{1,16})/).map((piece, at) =>
    at % 2 === 0 ? piece : html('span', {class: 'whole-word'}, piece)));
}

// A block and a button that copies `text`. Where the clipboard is refused, it selects the block.
function copyButton(label, text, block = textBlock(text)) {
  const status = html('span', {class: 'soft', role: 'status'});
  let timer = null;
  async function click() {
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = 'Copied';
    } catch (refused) {
      getSelection().selectAllChildren(block);
      block.addEventListener('copy', (event) => {
        event.clipboardData.setData('text/plain', text);
        event.preventDefault();
      }, {once: true});
      status.textContent = document.execCommand('copy') ? 'Copied' : 'Selected: copy it by hand';
    }
    clearTimeout(timer);
    timer = setTimeout(() => status.replaceChildren(), MILLISECONDS_OF_NOTICE);
  }
  return html('div', {class: 'copy'}, block,
      html('div', {class: 'row'}, html('button', {click}, label), status));
}
