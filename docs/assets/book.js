// Comforts for the reader. The book reads in full without them.
(() => {
  "use strict";
  const article = document.querySelector("article");

  // The section in view, or the very place that the address names while that is on screen.
  function place() {
    const target = document.querySelector(":target")?.getBoundingClientRect();
    if (target && target.bottom > 0 && target.top < innerHeight) return location.hash;
    const passed = [...article.querySelectorAll("h2[id], h3[id]")].filter(
      (heading) => heading.getBoundingClientRect().top < innerHeight / 3,
    );
    return passed.length ? `#${passed.at(-1).id}` : "";
  }

  const otherLanguage = document.querySelector(".other-language");
  for (const event of ["pointerdown", "focus", "click"]) {
    otherLanguage.addEventListener(event, () => (otherLanguage.hash = place()));
  }

  function closeChecks(except) {
    for (const check of article.querySelectorAll(".check[open]")) {
      if (!check.contains(except)) check.open = false;
    }
  }

  async function copy(button) {
    await navigator.clipboard.writeText(button.dataset.tex);
    const label = (button.dataset.label ??= button.textContent);
    button.textContent = button.dataset.done;
    setTimeout(() => (button.textContent = label), 1500);
  }

  document.addEventListener("click", ({ target }) => {
    closeChecks(target);
    if (target.dataset.tex) copy(target);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeChecks(null));

  // A box that scrolls takes the focus, and fades towards what it hides.
  function markOverflow(box) {
    const hidden = box.scrollWidth - box.clientWidth;
    if (hidden > 0) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
    box.classList.toggle("more-left", box.scrollLeft > 2);
    box.classList.toggle("more-right", hidden - box.scrollLeft > 2);
  }

  const resizes = new ResizeObserver((entries) => entries.forEach(({ target }) => markOverflow(target)));
  addEventListener("load", async () => {
    await document.fonts.ready;
    for (const box of article.querySelectorAll(".formula, .wide, .evidence, .md-typeset__scrollwrap, pre > code")) {
      resizes.observe(box);
      box.addEventListener("scroll", () => markOverflow(box), { passive: true });
    }
  });
})();
