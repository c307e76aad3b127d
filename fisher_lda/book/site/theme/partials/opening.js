// What must happen before the first paint. book.css explains the classes.
{
  const page = document.documentElement.classList;
  page.replace("no-js", "js");
  // A page that opens part of the way down needs its true heights.
  if (!location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") page.add("opening");

  const preload = (href) => new Promise((done) => {
    const link = { rel: "preload", as: "font", crossOrigin: "", href, onload: done, onerror: done };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
  // A page opened from a file may not preload, and has no need to.
  if (location.protocol !== "file:") {
    page.add("awaiting-fonts");
    const fonts = Promise.all(JSON.parse(document.currentScript.dataset.fonts).map(preload));
    const patience = new Promise((done) => setTimeout(done, 1500));
    Promise.race([fonts, patience]).then(() => page.remove("awaiting-fonts"));
  }
}
