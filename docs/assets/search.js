// Search within one language. It matches substrings, so Chinese needs no cutting into words.
// The index is loaded when the search is first opened.
(() => {
  "use strict";
  const dialog = document.getElementById("search");
  const [input, status, list] = ["input", "[role=status]", "ol"].map((s) => dialog.querySelector(s));
  const MOST_RESULTS = 30;
  const SNIPPET = 140;

  function element(tag, ...children) {
    const node = document.createElement(tag);
    node.append(...children);
    return node;
  }

  // "Within-class" finds "within class", and "Fisher's" finds "Fisher’s".
  function patterns(query) {
    const words = query.match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}_])+/gu) ?? [];
    // A plural finds its singular. Words hold letters and digits only, so none needs escaping.
    return words.map((word) => new RegExp(word.replace(/(?<=[a-z]{3})s$/i, "s?"), "giu"));
  }

  const count = (text, pattern) => text.match(pattern)?.length ?? 0;

  // How much of a bold term the phrase makes up: all of it where that very phrase is defined.
  const defines = (terms, phrase) => Math.max(0, ...terms.map((term) => (term.match(phrase)?.[0].length ?? 0) / term.length));

  function score({ page, heading, text, terms }, words, phrase) {
    const scores = words.map(
      (word) => 6 * Math.sign(count(heading, word)) + Math.sign(count(page, word)) + Math.log2(1 + count(text, word)),
    );
    const inSection = words.some((word) => count(`${heading} ${text}`, word));
    if (!inSection || scores.includes(0)) return 0;
    return scores.reduce((a, b) => a + b) + 4 * Math.sign(count(`${heading} ${text}`, phrase)) + 12 * defines(terms, phrase);
  }

  const marked = (text, any) => text.split(any).map((run, i) => (i % 2 ? element("mark", run) : run));

  function snippet(text, any) {
    const found = Math.max(0, text.search(any));
    const sentence = Math.max(...[". ", "。"].map((stop) => text.lastIndexOf(stop, found) + 1));
    const start = found - sentence < SNIPPET / 2 ? sentence : found - SNIPPET / 4;
    const end = start + SNIPPET + text.slice(start + SNIPPET).search(/\W|$/); // after a whole word
    return (start === sentence ? "" : "…") + text.slice(start, end).trim() + (end < text.length ? "…" : "");
  }

  function result({ url, page, heading, text }, any) {
    const link = element(
      "a",
      element("b", ...marked(heading, any)),
      element("small", page === heading ? "" : page),
      element("p", ...marked(snippet(text, any), any)),
    );
    link.href = new URL(url, new URL(dialog.dataset.home, location));
    return element("li", link);
  }

  function find(words) {
    const phrase = new RegExp(words.map((word) => word.source).join(".?"), "giu");
    return window.searchIndex
      .map((section) => ({ section, score: score(section, words, phrase) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_RESULTS)
      .map(({ section }) => section);
  }

  function show() {
    if (!window.searchIndex) return;
    let words = patterns(input.value);
    let found = words.length ? find(words) : [];
    if (words.length && !found.length) {
      // A Chinese phrase that the book does not have may be made of words that it does.
      const cut = new Intl.Segmenter("zh", { granularity: "word" }).segment(input.value);
      words = patterns([...cut].map(({ segment }) => segment).join(" "));
      found = find(words);
    }
    const any = new RegExp(`(${words.map((word) => word.source).join("|")})`, "iu");
    list.replaceChildren(...found.map((section) => result(section, any)));
    status.textContent = words.length && !found.length ? dialog.dataset.nothing : "";
  }

  let script;
  function open() {
    script ??= document.head.appendChild(Object.assign(element("script"), { src: dialog.dataset.index, onload: show }));
    dialog.showModal();
    input.select();
  }

  function step(event) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || event.isComposing) return;
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("a")];
    stops[stops.indexOf(document.activeElement) + by]?.focus();
  }

  document.getElementById("open-search").addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || dialog.open || event.target.matches("input, textarea")) return;
    event.preventDefault();
    open();
  });
  input.addEventListener("input", show);
  dialog.addEventListener("keydown", step);
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    list.querySelector("a")?.click();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("a, button")) dialog.close();
  });
})();
