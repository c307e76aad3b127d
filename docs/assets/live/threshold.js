// Move the threshold and the prior. The still picture is drawn by live/_threshold.py.
"use strict";

LiveStage.start("threshold", (stage) => {
  const { clamp, spaced } = LiveAlgebra;
  const { state, given } = stage;
  const { means, sd, low, high, samples } = given;
  const [bells, graph] = stage.panels;

  const bell = (z) => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
  /** The area under the bell up to z, by the series z + z^3/3 + z^5/(3*5) + ... */
  function below(z) {
    if (Math.abs(z) > 8) return z > 0 ? 1 : 0;
    let sum = 0;
    for (let term = z, n = 3; sum + term !== sum; term *= (z * z) / n, n += 2) sum += term;
    return 0.5 + sum * bell(z);
  }

  const prior = (k) => (k ? 1 - state.prior : state.prior);
  const density = (k, y) => (prior(k) * bell((y - means[k]) / sd)) / sd;
  const missed = (k, theta) => prior(k) * below(((k ? -1 : 1) * (theta - means[k])) / sd);
  const error = (theta) => missed(0, theta) + missed(1, theta);
  const best = () => (means[0] + means[1]) / 2 - Math.log(prior(0) / prior(1));
  const top = bell(0) / sd;

  const move = (theta) => (state.theta = clamp(theta, low, high));
  stage.handle({
    id: "theta",
    panel: bells,
    name: given.cut_name,
    range: [low, high],
    at: () => [state.theta, top],
    value: () => state.theta,
    text: () => `${LiveStage.written(state.theta)}, ${LiveStage.written(error(state.theta), "%")}`,
    drag: ([theta]) => move(theta),
    nudge: ([dx, dy]) => move(state.theta + (dx + dy) * given.step),
  });
  stage.button("best", () => {
    const from = state.theta;
    stage.glide((t) => move(from + t * (best() - from)));
  });

  return () => {
    const { theta } = state;
    const trace = (from, to, height) => spaced(from, to, samples).map((y) => [y, height(y)]);
    [low, high].forEach((end, k) => {
      const height = (y) => density(k, y);
      bells.line(`bell-${k}`, trace(low, high, height));
      bells.polygon(`tail-${k}`, [[end, 0], ...trace(end, theta, height), [theta, 0]]);
      stage.readout(`missed-${k}`, missed(k, theta), 1);
    });
    bells.line("cut", [[theta, 0], [theta, top]]);
    bells.dots("knob", [[theta, top]]);
    bells.label("cut-label", [theta, top]);
    bells.dots("crossing", [[best(), density(0, best())]]);

    const [here, lowest] = [theta, best()].map((y) => [y, error(y)]);
    graph.line("curve", trace(low, high, error));
    graph.dots("lowest", [lowest]);
    graph.label("lowest-label", lowest);
    graph.line("stem", [[theta, 0], here]);
    graph.dots("cursor", [here]);

    stage.readout("error", here[1], 1);
    stage.readout("least", lowest[1], 1);
    stage.note(Math.abs(theta - best()) <= given.step / 2 ? "best" : "hint");
  };
});
