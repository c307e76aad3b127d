// Fetches the scripts of the live figures on this page, if it has any.
// They are classic scripts because a page opened from file:// cannot load modules.
{
  const here = document.currentScript.src;
  const figures = [...document.querySelectorAll("[data-live]")];
  const kinds = new Set(figures.map((figure) => figure.dataset.live));
  for (const name of kinds.size ? ["algebra", "panel", "stage", ...kinds] : []) {
    const script = document.createElement("script");
    script.src = new URL(`${name}.js`, here);
    script.async = false;
    document.head.append(script);
  }
}
