/* exported DATA, html, svg, say, prose, showPage, card, folded, table, badge, duration, copyButton */

const DATA = JSON.parse(document.getElementById("data").textContent);
const MILLISECONDS_OF_NOTICE = 2000;

// Strings become text nodes, never markup. Null, false and empty children are left out.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// `english` is one literal right after the bracket, where pages.cpp and xgettext look for it.
function say(english, values) {
  return DATA.texts[english].replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString("en"));
}

// A paragraph, with its `quotations` and --options as code. Nothing for no text.
function prose(text, className = "") {
  const code = /(`[^`]+`|--[a-z][a-z-]*(?: (?:\d+[smh]?|[A-Z]{3,})\b)?)/;
  return text && html("p", {class: className}, text.split(code).map((piece, at) =>
    at % 2 === 0 ? piece : html("code", {}, piece.replace(/`/g, ""))));
}

function showPage(command, title, facts, ...sections) {
  const heading = html("h1", {}, title);
  const brand = `sharkcheck ${command}`;
  const byline = html("p", {class: "soft"}, [brand, ...facts].filter(Boolean).join(" · "));
  fill(document.querySelector("main"), {}, [html("header", {}, heading, byline), sections]);
  document.title = `${heading.textContent} · ${brand}`;
}

const card = (title, ...children) => html("section", {}, title && html("h2", {}, title), children);
const folded = (summary, ...children) => html("details", {}, html("summary", {}, summary), children);

function table(headings, rows) {
  const row = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));
  return html("table", {}, row("th", headings), rows.map((cells) => row("td", cells)));
}

// The sign says what the colour says.
const badge = (tone, text) => html("b", {class: tone}, {good: "✓ ", bad: "✗ ", warn: "! "}[tone], text);

function duration(seconds) {
  const [value, unit] = seconds >= 1 ? [seconds, "second"] : [seconds * 1000, "millisecond"];
  return value.toLocaleString(document.documentElement.lang,
      {style: "unit", unit, maximumSignificantDigits: 2});
}

// A block and a button that copies `text`. Where the clipboard is refused, it selects the block.
function copyButton(label, text, block = html("pre", {}, text)) {
  const status = html("span", {class: "soft", role: "status"});
  async function click() {
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = say("Copied");
    } catch (refused) {
      getSelection().selectAllChildren(block);
      block.addEventListener("copy", (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
      }, {once: true});
      status.textContent = document.execCommand("copy") ? say("Copied") : say("Selected: copy it by hand");
    }
    setTimeout(() => status.replaceChildren(), MILLISECONDS_OF_NOTICE);
  }
  return html("div", {class: "copy"}, block, html("p", {}, html("button", {click}, label), " ", status));
}
