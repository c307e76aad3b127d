// Comforts for the reader. The book reads in full without them.
(() => {
  "use strict";
  const article = document.querySelector("article");
  const words = document.querySelector(".md-header").dataset;
  const all = (selector) => [...article.querySelectorAll(selector)];

  function sectionInView() {
    const passed = all("h2[id], h3[id]").filter((heading) => heading.getBoundingClientRect().top < innerHeight / 3);
    return passed.length ? `#${passed.at(-1).id}` : "";
  }

  // The very place that the address names while that is on screen, or else the section.
  function place() {
    const target = document.querySelector(":target")?.getBoundingClientRect();
    return target && target.bottom > 0 && target.top < innerHeight ? location.hash : sectionInView();
  }

  const otherLanguage = document.querySelector(".other-language");
  for (const event of ["pointerdown", "focus", "click"]) {
    otherLanguage.addEventListener(event, () => (otherLanguage.hash = place()));
  }

  addEventListener("scroll", () => {
    const section = sectionInView();
    for (const link of document.querySelectorAll(".md-nav--secondary a")) {
      link.classList.toggle("md-nav__link--active", link.hash === section);
    }
  });

  document.querySelector(".contents").addEventListener("click", () => {
    document.getElementById("__drawer").checked = false;
  });

  // The header's inline script applies the stored scheme before the first paint.
  document.getElementById("switch-theme").addEventListener("click", () => {
    const { dataset } = document.body;
    dataset.mdColorScheme = dataset.mdColorScheme === "slate" ? "default" : "slate";
    localStorage["fisher-lda-scheme"] = dataset.mdColorScheme;
  });

  function copies(button, text) {
    const label = button.textContent;
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(text);
      button.textContent = words.copied;
      setTimeout(() => (button.textContent = label), 1500);
    });
  }

  for (const button of all("[data-tex]")) copies(button, button.dataset.tex);
  for (const code of all("pre > code")) {
    code.after(Object.assign(document.createElement("button"), { textContent: words.copy }));
    copies(code.nextSibling, code.textContent);
  }

  for (const unparsed of all(".evidence > noscript")) {
    const parse = () => (unparsed.outerHTML = unparsed.textContent);
    unparsed.closest(".check").addEventListener("toggle", parse, { once: true });
  }

  function closeChecks(except) {
    for (const check of all(".check[open]")) check.open = check.contains(except);
  }

  document.addEventListener("click", ({ target }) => closeChecks(target));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeChecks(null));

  addEventListener("beforeprint", () => {
    const folded = all("details:not(.check, [open])");
    for (const answer of folded) answer.open = true;
    addEventListener("afterprint", () => folded.forEach((answer) => (answer.open = false)), { once: true });
  });

  // A box that scrolls takes the focus, and fades towards what it hides.
  function markOverflow(boxes) {
    const measured = boxes.map((box) => [box, box.scrollWidth - box.clientWidth, box.scrollLeft]);
    for (const [box, hidden, scrolled] of measured) {
      if (hidden > 0) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
      // Not classes: Material styles only the tables that have none.
      box.toggleAttribute("data-more-left", scrolled > 2);
      box.toggleAttribute("data-more-right", hidden - scrolled > 2);
    }
  }

  addEventListener("load", async () => {
    await document.fonts.ready;
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    document.documentElement.classList.remove("opening");
    const contents = document.querySelector(".md-sidebar--primary .md-sidebar__scrollwrap");
    contents.scrollTop = contents.querySelector("[aria-current]")?.offsetTop - contents.clientHeight + 80;
    const resizes = new ResizeObserver((entries) => markOverflow(entries.map(({ target }) => target)));
    for (const box of all(".formula, .wide, .evidence, table, pre > code")) {
      resizes.observe(box);
      box.addEventListener("scroll", () => markOverflow([box]));
    }
  });
})();
