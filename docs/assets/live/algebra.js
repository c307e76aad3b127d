// Linear algebra in the plane. A vector is [x, y]; a matrix is a pair of rows.
"use strict";

const LiveAlgebra = (() => {
  const add = (a, b) => [a[0] + b[0], a[1] + b[1]];
  const sub = (a, b) => [a[0] - b[0], a[1] - b[1]];
  const times = (c, a) => [c * a[0], c * a[1]];
  const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
  const norm = (a) => Math.hypot(...a);
  const unit = (a) => times(1 / norm(a), a);
  const between = (a, b, t) => add(a, times(t, sub(b, a)));
  const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
  const spaced = (low, high, n) =>
    Array.from({ length: n }, (_, i) => low + ((high - low) * i) / (n - 1));

  // Angles are in degrees.
  const heading = (angle) => [Math.cos, Math.sin].map((f) => f((angle * Math.PI) / 180));
  const angleOf = (a) => (Math.atan2(a[1], a[0]) * 180) / Math.PI;
  const wrapped = (angle, period) => angle - period * Math.floor(angle / period + 0.5);

  const apply = (A, x) => [dot(A[0], x), dot(A[1], x)];
  const quadratic = (A, x) => dot(x, apply(A, x));
  const outer = (a, c = 1) => [times(c * a[0], a), times(c * a[1], a)];
  const total = (matrices) => matrices.reduce((A, B) => [add(A[0], B[0]), add(A[1], B[1])]);
  const trace = (A) => A[0][0] + A[1][1];

  const mean = (X) => times(1 / X.length, X.reduce(add));
  const covariance = (X, centre = mean(X)) =>
    total(X.map((x) => outer(sub(x, centre), 1 / X.length)));

  /** Of a covariance-like matrix: its eigenvalues, larger first, and their unit eigenvectors. */
  function eigen(A) {
    const skew = [(A[0][0] - A[1][1]) / 2, A[0][1]];
    const [middle, angle] = [trace(A) / 2, angleOf(skew) / 2];
    return {
      values: [middle + norm(skew), Math.max(middle - norm(skew), 0)],
      vectors: [heading(angle), heading(angle + 90)],
    };
  }

  function power(A, p) {
    const { values, vectors } = eigen(A);
    return total(vectors.map((v, i) => outer(v, values[i] ** p)));
  }

  /** Fisher's problem for two classes. `best` is w*, or null where `fault` says why not. */
  function fisher(classes, weight = () => 1) {
    const means = classes.map(mean);
    const gap = sub(...means);
    const within = total(classes.map((X) => covariance(X).map((row) => times(weight(X), row))));
    const [wide, narrow] = eigen(within).values;
    const tiny = 1e-12 * (wide + dot(gap, gap));
    const fault = dot(gap, gap) <= tiny ? "equal" : narrow <= tiny ? "singular" : null;
    const J = (w) => {
      const spread = quadratic(within, w);
      return spread > tiny * dot(w, w) ? dot(gap, w) ** 2 / spread : null;
    };
    return { means, gap, within, fault, J, best: fault ? null : apply(power(within, -1), gap) };
  }

  return {
    ...{ add, sub, times, dot, norm, unit, between, clamp, spaced, heading, angleOf, wrapped },
    ...{ apply, quadratic, total, trace, mean, covariance, eigen, power, fisher },
  };
})();
