"""A report as one HTML page, with no script and nothing to fetch."""

from dataclasses import replace
from pathlib import Path

import jinja2

from rasa_nluxfer.evaluation import findings
from rasa_nluxfer.evaluation.report import Report
from rasa_nluxfer.evaluation.results import Result
from rasa_nluxfer.project.nlu import NluData


def render_page(report: Report) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    languages = [
        {
            "code": code,
            "reliability": findings.reliability(results),
            "needs": findings.needs(results, report.written(code)),
            "confusions": findings.confusions(results),
            "doubts": findings.doubtful_labels(results),
            "entity_mistakes": [
                _entity_mistake(r) for r in results if r.example.spans_known and not r.entities_are_right
            ],
        }
        for code, results in report.by_language.items()
    ]
    places = (report.tests or report.training or NluData()).places
    page = environment.get_template("page.html").render(report=report, languages=languages, places=places)
    return page.encode(errors="replace")


def _entity_mistake(result: Result) -> dict[str, object]:
    wanted = [replace(span, value=value) for span, value in zip(result.example.spans, result.values)]
    return {"example": result.example, "wanted": wanted, "found": result.prediction.spans}
