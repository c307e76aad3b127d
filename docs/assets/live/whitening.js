// Whiten the plane by degrees. The still picture is drawn by live/_whitening.py.
"use strict";

LiveStage.start("whitening", (stage) => {
  const { add, sub, times, norm, unit, spaced, heading, angleOf, wrapped } = LiveAlgebra;
  const { apply, eigen, power, fisher } = LiveAlgebra;
  const { state, given } = stage;
  const { reach, paper } = given;
  const plane = stage.panels[1];
  const bySize = (classes) => fisher(classes, (X) => X.length);
  const apart = ({ best, gap }) => Math.abs(wrapped(angleOf(best) - angleOf(gap), 360));
  const original = bySize(given.classes);
  const [wide, narrow] = eigen(original.within).values;
  const sameArea = original.within.map((row) => times(1 / Math.sqrt(wide * narrow), row));
  const circle = spaced(0, 360, 65).map(heading);

  stage.button("play", () => stage.glide((t) => (state.t = t), 2500));

  return () => {
    const A = power(sameArea, -state.t / 2);
    const classes = given.classes.map((X) => X.map((x) => apply(A, x)));
    const { means, gap, within, best, J } = bySize(classes);
    // The ellipses lie two pooled standard deviations out.
    const root = power(within, 0.5).map((row) => times(2 / Math.sqrt(classes.flat().length), row));
    plane.segments("paper", paper[0].map((start, i) => [apply(A, start), apply(A, paper[1][i])]));
    classes.forEach((Z, k) => {
      plane.polygon(`ellipse-${k}`, circle.map((u) => add(means[k], apply(root, u))));
      plane.dots(`points-${k}`, Z);
      plane.dots(`mean-${k}`, [means[k]]);
      plane.label(`label-${k}`, means[k]);
    });
    const towardsBest = (beyond) => add(means[1], times(norm(gap) + beyond * reach, unit(best)));
    const across = heading(angleOf(best) + 90);
    plane.line("boundary", [times(-2 * reach, across), times(2 * reach, across)]);
    plane.arrow("best", means[1], towardsBest(0.3));
    plane.label("best-label", towardsBest(0.4));
    plane.arrow("gap", means[1], sub(means[0], times(0.04 * reach, unit(gap))));

    stage.readout("before", apart(original), 90);
    stage.readout("angle", apart({ best, gap }), 90);
    stage.readout("J", J(gap), J(best));
    stage.readout("most", J(best), J(best));
  };
});
