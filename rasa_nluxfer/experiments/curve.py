"""Scores against the number of examples picked, as a picture."""

import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from matplotlib.figure import Figure

from rasa_nluxfer.evaluation.names import TITLES
from rasa_nluxfer.evaluation.scores import Score
from rasa_nluxfer.experiments.comparison import Comparison
from rasa_nluxfer.experiments.variants import Variant, name_variants


def draw_curve(comparison: Comparison, language: str, scores: Sequence[str], suffix: str) -> bytes:
    """A panel for each score. A variant with no budget, which is zero-shot, is a level line."""
    lines: dict[Variant, dict[Any, dict[str, Score]]] = defaultdict(dict)
    for variant in comparison.runs:
        lines[replace(variant, budget=None)][variant.budget] = comparison.scores(variant, language)
    labels = name_variants(list(lines))
    figure = Figure(figsize=(5.5 * len(scores), 4.5), layout="constrained")
    for axes, name in zip(figure.subplots(1, len(scores), squeeze=False).flat, scores):
        for number, (line, by_budget) in enumerate(lines.items()):
            points = {budget: found[name] for budget, found in by_budget.items() if name in found}
            label = (labels[line] or line.config).replace("$", r"\$")  # A file's name is no formula.
            style: dict[str, Any] = {"color": f"C{number}", "label": label}
            if None in points:
                axes.axhline(points[None].value, linestyle="--", **style)
            elif points:
                values, lows, highs = zip(*((score.value, score.low, score.high) for score in points.values()))
                axes.plot(list(points), values, marker="o", **style)
                axes.fill_between(list(points), lows, highs, color=style["color"], alpha=0.15, linewidth=0)
        axes.set(title=f"{TITLES[name]}, {language}", xlabel="Examples picked")
        axes.set_xticks(sorted({variant.budget for variant in comparison.runs if variant.budget}))
        axes.grid(alpha=0.3)
    figure.axes[0].legend()
    figure.savefig(stream := io.BytesIO(), format=suffix.lower().lstrip("."))
    return stream.getvalue()
