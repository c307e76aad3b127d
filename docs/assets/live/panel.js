// One panel of a still picture, whose named parts are moved in the coordinates of its data.
"use strict";

class LivePanel {
  constructor(element, scale) {
    this.element = element;
    this.svg = element.querySelector("svg");
    this.scale = scale;
  }

  toSvg(point) {
    return this.scale.map(([factor, offset], i) => factor * point[i] + offset);
  }

  /** The point of the data under a pointer. */
  under(event) {
    const [box, view] = [this.svg.getBoundingClientRect(), this.svg.viewBox.baseVal];
    const zoom = view.width / box.width;
    const at = [view.x + (event.clientX - box.x) * zoom, view.y + (event.clientY - box.y) * zoom];
    return this.scale.map(([factor, offset], i) => (at[i] - offset) / factor);
  }

  part(name) {
    return this.svg.querySelector(`[data-part="${name}"]`);
  }

  show(names, shown) {
    for (const name of names) this.part(name).style.visibility = shown ? "" : "hidden";
  }

  line(name, points) {
    this.segments(name, [points]);
  }

  segments(name, lines, end = "") {
    const paths = lines.map((line) => LivePanel.path(line.map((point) => this.toSvg(point))));
    this.part(name).firstChild.setAttribute("d", paths.join("") + end);
  }

  polygon(name, corners) {
    this.segments(name, [corners], "Z");
  }

  dots(name, points) {
    const markers = this.part(name).querySelectorAll("use");
    points.forEach((point, i) => LivePanel.put(markers[i], this.toSvg(point)));
  }

  /** The arrow of kit.arrow: its head is 7 by 5.6, set back so that its outline ends at `tip`. */
  arrow(name, start, tip) {
    const { add, sub, times, unit } = LiveAlgebra;
    const [from, to] = [this.toSvg(start), this.toSvg(tip)];
    const back = unit(sub(from, to));
    const point = add(to, times(2.4, back));
    const barb = (side) => add(add(point, times(7, back)), times(side, [back[1], -back[0]]));
    const [shaft, head] = this.part(name).children;
    shaft.setAttribute("d", LivePanel.path([from, point]));
    head.setAttribute("d", `${LivePanel.path([barb(2.8), point, barb(-2.8)])}Z`);
  }

  /** Move a label with the point it names. The first call must give the point as it was drawn. */
  label(name, point) {
    const text = this.part(name).querySelector("text");
    const at = this.toSvg(point);
    text.offset ??= ["x", "y"].map((axis, i) => text.getAttribute(axis) - at[i]);
    LivePanel.put(text, LiveAlgebra.add(at, text.offset));
  }

  /** Centre an HTML element on a point. */
  pin(element, point) {
    const [[x, y], view] = [this.toSvg(point), this.svg.viewBox.baseVal];
    element.style.left = `${(100 * (x - view.x)) / view.width}%`;
    element.style.top = `${(100 * (y - view.y)) / view.height}%`;
  }

  static put(element, [x, y]) {
    element.setAttribute("x", x.toFixed(1));
    element.setAttribute("y", y.toFixed(1));
  }

  static path(places) {
    return `M${places.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
  }
}
