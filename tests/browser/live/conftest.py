"""Opens one live figure on a bare page, from file://, and operates it as a reader would."""

from pathlib import Path

import numpy as np
import pytest

from fisher_lda.book import figures

ASSETS = (Path(__file__).parents[3] / "docs" / "assets").as_uri()
PAGE = """<!doctype html><html lang="{lang}"><meta charset="utf-8"><title>Figure</title>
<meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="{assets}/figures.css">
<body data-md-color-scheme="{scheme}" style="margin:16px;background:var(--paper);color:{ink}">
<main>{figure}<p style="height:3000px">Text</p></main>{script}"""


class Reader:
    def __init__(self, page):
        self.page = page

    def wake(self):
        self.page.add_script_tag(url=f"{ASSETS}/live/load.js")
        self.page.wait_for_selector("[data-ready]")

    def stage(self, name):
        return self.page.evaluate(f"document.querySelector('.live').stage.{name}")

    @property
    def note(self):
        return self.page.locator(".live-notes > :visible").get_attribute("data-note")

    def readouts(self):
        """The exact value of each readout, once its text is seen to be that value rounded."""
        cells = self.page.eval_on_selector_all(
            "[data-readout]", "cells => cells.map(c => [{...c.dataset}, c.lastChild.textContent])"
        )
        values = {}
        for data, text in cells:
            value = values[data["readout"]] = float(data["value"]) if data["value"] else None
            if value is None:
                assert text == "—"
            else:
                unit = data["unit"]
                exact = 100 * value if unit == "%" else value
                assert abs(float(text.removesuffix(unit)) - exact) < (0.051 if unit else 0.0051)
        return values

    def drawn(self, panel, part):
        """The corners or markers of a part, in the coordinates of the data."""
        numbers = self.page.locator(f".plot-panel >> nth={panel} >> [data-part={part}]").evaluate(
            """part => part.querySelector("use")
              ? [...part.querySelectorAll("use")].flatMap(u => [u.x, u.y].map(a => a.baseVal.value))
              : part.firstChild.getAttribute("d").match(/-?[\\d.]+/g).map(Number)"""
        )
        factors, offsets = np.transpose(self.stage(f"panels[{panel}].scale"))
        return (np.reshape(numbers, (-1, 2)) - offsets) / factors

    def handle(self, name):
        return self.page.locator(f"[data-handle={name}]")

    def place(self, name):
        box = self.handle(name).bounding_box()
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    def swipe(self, start, shift):
        session = self.page.context.new_cdp_session(self.page)
        for kind, share in [("Start", 0), *(("Move", i / 5) for i in range(1, 6))]:
            x, y = start + share * np.asarray(shift)
            touch = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y}]}
            session.send("Input.dispatchTouchEvent", touch)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def drag(self, start, shift, by="mouse"):
        if by == "touch":
            self.swipe(start, shift)
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*(start + shift), steps=2)
            self.page.mouse.up()

    def keys(self, name, *keys):
        self.handle(name).focus()
        for key in keys:
            self.page.keyboard.press(key)

    def move(self, name, way, by):
        """Move a handle some way, given with y upwards, and see that it went that way."""
        start, shift = self.place(name), np.multiply(way, (20, -20))
        if by == "keyboard":
            across = ["ArrowRight" if way[0] > 0 else "ArrowLeft"] * abs(way[0])
            self.keys(name, *across, *["ArrowUp" if way[1] > 0 else "ArrowDown"] * abs(way[1]))
        else:
            self.drag(start, shift, by)
        assert (self.place(name) - start) @ shift > 0

    def slide_down(self, name, by):
        slider = self.page.locator(f"input[name={name}]")
        before = self.stage("state")[name]
        if by == "keyboard":
            slider.press("PageDown")
        else:
            slider.scroll_into_view_if_needed()
            box = slider.bounding_box()
            start = np.array([box["x"] + 0.4 * box["width"], box["y"] + box["height"] / 2])
            self.drag(start, np.array([-0.2 * box["width"], 0]), by)
        assert self.stage("state")[name] < before

    def press(self, name, by="mouse"):
        button = self.page.locator(f"button[name={name}]")
        {"mouse": button.click, "touch": button.tap, "keyboard": lambda: button.press("Enter")}[
            by
        ]()


@pytest.fixture(params=["mouse", "touch", "keyboard"])
def by(request):
    return request.param


@pytest.fixture
def read(visit, tmp_path):
    pages = []

    def open_figure(make, by="mouse", *, lang="en", dark=False, awake=True, **options):
        path = tmp_path / f"{len(pages)}.html"
        html = PAGE.format(
            assets=ASSETS,
            lang=lang,
            figure=figures.draw(make, name="figure", alt="A figure.", lang=lang),
            scheme="slate" if dark else "default",
            ink="#ddd" if dark else "#222",
            script=f'<script defer src="{ASSETS}/live/load.js"></script>' * awake,
        )
        path.write_text(html, encoding="utf-8")
        phone = by == "touch"
        defaults = {
            "width": 360 if phone else 730,
            "has_touch": phone,
            "is_mobile": phone,
            "reduced_motion": "reduce",
        }
        pages.append(visit(path.as_uri(), **(defaults | options)))
        pages[-1].set_default_timeout(10_000)
        return Reader(pages[-1])

    yield open_figure
    assert not [line for page in pages for line in page.trouble]
