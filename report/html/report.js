// Filters and search for the HTML report. It redraws each list from the data block, a few entries at a time.

/**
 * A Ref is an index into `texts`. Groups are in the order of the .group elements.
 * @typedef {number} Ref
 * @typedef {[status: number, errors: number, warnings: number, url: Ref, label: Ref, title: Ref]} Page
 * @typedef {[page: number, subject: Ref, note: Ref, ...labelsAndEvidence: Ref[]]} Finding
 * @typedef {[findings: Finding[], heading: Ref, subject: Ref]} Cause
 * @typedef {{ word: string, inText: Uint8Array }} Term
 * @typedef {{ terms: Term[], onPath: boolean[] }} Query
 */

const FIRST_CAUSES = 8;
const FIRST_FINDINGS = 4;
const FIRST_PAGES = 20;
const MORE_AT_ONCE = 200;
const MAX_GROUPS_TO_OPEN = 5;
const TYPING_PAUSE_MS = 120;

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
function find(selector, root = document) {
  return /** @type {HTMLElement} */ (root.querySelector(selector));
}

/** @param {string} id */
function field(id) {
  return /** @type {HTMLInputElement} */ (find(`#${id}`));
}

/** @type {{ maxUrlLength: number, pages: Page[], groups: Cause[][], texts: string[] }} */
const { maxUrlLength, pages, groups, texts } = JSON.parse(find("#data").textContent ?? "");
const lowerTexts = texts.map((text) => text.toLowerCase());
const cards = [...document.querySelectorAll("details")].filter((card) => card.matches(".group"));
const openAtFirst = cards.map((card) => card.open);
const findingCount = groups.reduce((sum, causes) => sum + countFindings(causes), 0);

/**
 * Strings among the children become text nodes, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Cause[]} causes */
function countFindings(causes) {
  return causes.reduce((sum, [findings]) => sum + findings.length, 0);
}

/** @param {Cause[]} causes */
function describeReach(causes) {
  const reached = new Set();
  for (const [findings] of causes) for (const [page] of findings) reached.add(page);
  return counted(reached.size, "page");
}

/**
 * @param {string} url
 * @param {string} label
 */
function link(url, label) {
  const text = element("samp", "", label);
  if (!/^https?:\/\//.test(url) || url.length > maxUrlLength) return text;
  return Object.assign(element("a", "", text), { href: url });
}

/**
 * Fills `list` with the first items, and `footer` with a button that adds more.
 * @template Item
 * @param {HTMLElement} list
 * @param {HTMLElement} footer
 * @param {Item[]} items
 * @param {number} first
 * @param {(item: Item, index: number) => HTMLElement} draw
 */
function fill(list, footer, items, first, draw) {
  const button = element("button", "");
  /** @param {number} count */
  const add = (count) => {
    const start = list.childElementCount;
    const nodes = items.slice(start, start + count).map((item, index) => draw(item, start + index));
    list.append(...nodes);
    const left = items.length - list.childElementCount;
    button.textContent = left > MORE_AT_ONCE ? `Show ${MORE_AT_ONCE} more of ${left}` : `Show ${left} more`;
    if (left === 0) button.remove();
    return nodes;
  };
  // The button may go, so the keyboard carries on from the first new entry.
  button.addEventListener("click", () => find("a, summary", add(MORE_AT_ONCE)[0])?.focus());
  list.replaceChildren();
  footer.replaceChildren(button);
  add(items.length === first + 1 ? items.length : first);
}

/** @param {Finding} finding */
function drawFinding([page, , note, ...evidence]) {
  const [, , , url, label] = pages[page];
  const item = element("li", "", link(texts[url], texts[label]));
  if (texts[note]) item.append(" ", element("samp", "note", texts[note]));
  const terms = evidence.map((ref, index) =>
    index % 2 === 0 ? element("dt", "", texts[ref]) : element("dd", "", element("code", "", texts[ref])),
  );
  if (terms.length > 0) item.append(element("dl", "", ...terms));
  return item;
}

/**
 * @param {Cause} cause
 * @param {number} index
 */
function drawCause(cause, index) {
  const [findings, heading, subject] = cause;
  const title = element("span", "", element("samp", "", texts[heading]));
  if (texts[subject]) title.append(" ", element("code", "", texts[subject]));
  const summary = element("summary", "", title, element("span", "reach", describeReach([cause])));
  const list = element("ul", "");
  const footer = element("p", "rest");
  fill(list, footer, findings, FIRST_FINDINGS, drawFinding);
  return Object.assign(element("details", "cause", summary, list, footer), { open: index === 0 });
}

/**
 * @param {HTMLElement} card
 * @param {Cause[]} causes
 */
function drawGroup(card, causes) {
  const list = element("div", "");
  const footer = element("p", "rest");
  fill(list, footer, causes, FIRST_CAUSES, drawCause);
  find(".causes", card).replaceChildren(list, footer);
  find(".reach", card).textContent = describeReach(causes);
  card.hidden = causes.length === 0;
}

/** @param {Page} page */
function drawPage([status, errors, warnings, url, label, title]) {
  return element(
    "tr",
    "",
    element("td", "", link(texts[url], texts[label]), " ", element("samp", "note", texts[title])),
    element("td", "", String(status || "none")),
    element("td", errors ? "error" : "none", String(errors)),
    element("td", warnings ? "warning" : "none", String(warnings)),
  );
}

/** @param {Page[]} shown */
function drawPages(shown) {
  fill(find("#pages tbody"), find("#pages .rest"), shown, FIRST_PAGES, drawPage);
  find("#pages h2").textContent =
    shown.length < pages.length ? `Pages checked: ${shown.length} on this path` : "Pages checked";
}

/** @returns {Query} */
function readQuery() {
  const words = field("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const path = field("path").value.trim().toLowerCase();
  /** @param {Page} page */
  const isOnPath = ([, , , url, label]) =>
    lowerTexts[label].includes(path) || (/[:%]/.test(path) && lowerTexts[url].includes(path));
  return {
    terms: words.map((word) => ({ word, inText: Uint8Array.from(lowerTexts, (text) => +text.includes(word)) })),
    onPath: pages.map(isOnPath),
  };
}

/**
 * @param {Finding} finding
 * @param {Term} term
 */
function mentions(finding, { inText }) {
  const [, , , url, label] = pages[finding[0]];
  return inText[url] || inText[label] || finding.some((ref, index) => index > 0 && inText[ref]);
}

/**
 * The causes of one group, with only the findings that pass every filter.
 * @param {HTMLElement} card
 * @param {Cause[]} causes
 * @param {Query} query
 * @returns {Cause[]}
 */
function filterGroup(card, causes, { terms, onPath }) {
  if (["severity", "state", "rule"].some((id) => ![card.dataset[id], ""].includes(field(id).value))) return [];
  const name = `${card.dataset.rule} ${find("h3", card).textContent}`.toLowerCase();
  return causes.flatMap(([findings, heading, subject]) => {
    const wanted = terms.filter(({ word, inText }) => !name.includes(word) && !inText[heading]);
    const kept = findings.filter((finding) => onPath[finding[0]] && wanted.every((term) => mentions(finding, term)));
    return kept.length > 0 ? [/** @type {Cause} */ ([kept, heading, subject])] : [];
  });
}

function applyFilters() {
  const query = readQuery();
  const isFiltered = ["search", "severity", "state", "rule", "path"].some((id) => field(id).value.trim());
  const results = cards.map((card, index) => filterGroup(card, groups[index], query));
  const areFew = results.filter((causes) => causes.length > 0).length <= MAX_GROUPS_TO_OPEN;
  cards.forEach((card, index) => {
    drawGroup(card, results[index]);
    card.open = openAtFirst[index] || (isFiltered && areFew);
  });
  drawPages(pages.filter((_, index) => query.onPath[index]));
  const total = counted(findingCount, "finding");
  find("#matches").textContent = isFiltered
    ? `${countFindings(results.flat())} of ${total} match.`
    : `${total}, grouped by cause, worst first.`;
  find("#clear").hidden = !isFiltered;
}

/** @param {HTMLFormElement} form */
function startFilters(form) {
  let timer = 0;
  form.addEventListener("input", () => {
    window.clearTimeout(timer);
    timer = window.setTimeout(applyFilters, TYPING_PAUSE_MS);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  find("#clear").addEventListener("click", () => {
    form.reset();
    applyFilters();
    field("search").focus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    field("search").focus();
  });
  form.hidden = false;
  applyFilters();
}

const filters = document.querySelector("form");
if (filters) startFilters(filters);
else drawPages(pages);
