"""Whiten the plane by degrees, until w* and the difference of the means agree."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from fisher_lda import criterion, direction, mean, within_scatter
from fisher_lda._arrays import Array
from fisher_lda._marks import centre

from .. import kit
from ..kit import BEST, CLASS, INK, Axes, say
from ._shapes import angle_of, chords, heading, tidy_step, two_classes, wrapped
from ._widget import Live, Readout, Slider

GAP, W_BEST = r"$\boldsymbol{\mu}_0-\boldsymbol{\mu}_1$", r"$\mathbf{w}^*$"


def whitening(X0: ArrayLike | None = None, X1: ArrayLike | None = None) -> Live:
    """The plane, beside its image under S_W^(-t/2). The slider t starts at 1."""
    X0, X1 = two_classes(X0, X1)
    most = criterion(X0, X1, direction(X0, X1))
    middle = (mean(X0) + mean(X1)) / 2
    classes = X0 - middle, X1 - middle
    variances, axes = np.linalg.eigh(within_scatter(X0, X1))
    # Rescaled to keep areas, which changes no angle and no J, so that the picture keeps its size.
    variances /= np.sqrt(variances.prod())
    maps = [axes * variances ** (-t / 2) @ axes.T for t in np.linspace(0, 1, 5)]
    reach = 1.12 * max(float(np.abs(np.vstack(classes) @ A).max()) for A in maps)
    paper = chords(np.zeros(2), 3 * reach, tidy_step(reach / 2.5))
    before = _plane(classes, paper, maps[0], reach, say("The data", "原始数据"), moving=False)
    title = say("After multiplying by $S_W^{-t/2}$", "乘以 $S_W^{-t/2}$ 之后")
    after = _plane(classes, paper, maps[-1], reach, title, moving=True)
    Z0, Z1 = (X @ maps[-1] for X in classes)
    gap = mean(Z0) - mean(Z1)
    apart = abs(wrapped(angle_of(direction(Z0, Z1)) - angle_of(gap), 360))
    along = say(f"$J$ along {GAP}", f"沿 {GAP} 的 $J$")
    return Live(
        "whitening",
        [before, after],
        state={"t": 1.0},
        given={"classes": classes, "paper": paper, "reach": reach},
        readouts=[
            Readout("angle", say("angle apart", "两个方向的夹角"), apart, 90, unit="°"),
            Readout("J", along, criterion(Z0, Z1, gap), most, "ink"),
            Readout("most", say(f"$J$ along {W_BEST}", f"沿 {W_BEST} 的 $J$"), most, most, "best"),
        ],
        sliders=[Slider("t", say("whitening $t$", "白化程度 $t$"), 0, 1, 0.02)],
        notes={
            "hint": say(
                "Slide back to 0, then watch the arrows close as the ellipses become circles.",
                "把滑块拖回 0 再向右拖：椭圆越接近圆，两个箭头就靠得越近。",
            )
        },
        buttons={"play": say("Play", "播放")},
    )


def _plane(
    classes: tuple[Array, Array],
    paper: tuple[Array, Array],
    A: Array,
    reach: float,
    title: str,
    moving: bool,
) -> Axes:
    def part(name: str) -> str | None:
        return name if moving else None

    ax = kit.plane((-reach, -reach), (reach, reach), pad=0, ticks=False, title=title, width=300)
    kit.segment(ax, paper[0] @ A, paper[1] @ A, lw=0.6, alpha=0.2, gid=part("paper"))
    Z0, Z1 = (X @ A for X in classes)
    for k, Z in enumerate((Z0, Z1)):
        kit.ellipse(ax, mean(Z), within_scatter(Z0, Z1), CLASS[k], gid=part(f"ellipse-{k}"))
        kit.points(ax, Z, k, gid=part(f"points-{k}"))
        centre(ax, mean(Z), k, gid=part(f"mean-{k}"))
    # Both arrows start at mu_1. The first ends at mu_0; w* is a little longer, so both tips show.
    start, gap, best = mean(Z1), mean(Z0) - mean(Z1), direction(Z0, Z1)
    length = float(np.linalg.norm(gap)) + 0.3 * reach
    boundary = 2 * reach * heading(angle_of(best) + 90)
    kit.segment(ax, -boundary, boundary, lw=1, ls=kit.DASHED, gid=part("boundary"))
    kit.arrow(ax, start, length * kit.unit(best), color=BEST, gid=part("best"))
    kit.arrow(ax, start, gap - 0.04 * reach * kit.unit(gap), color=INK, gid=part("gap"))
    tip = start + (length + 0.1 * reach) * kit.unit(best)
    kit.label(ax, tip, W_BEST, "", color=BEST, gid=part("best-label"))
    kit.label(
        ax, mean(Z0), r"$\boldsymbol{\mu}_0$", "ne", gap=9, color=CLASS[0], gid=part("label-0")
    )
    kit.label(
        ax, mean(Z1), r"$\boldsymbol{\mu}_1$", "nw", gap=9, color=CLASS[1], gid=part("label-1")
    )
    return ax
