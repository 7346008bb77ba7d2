"""One thing that `check` reports."""

from dataclasses import dataclass

from rasa_nluxfer.project.yaml_file import Place


@dataclass(frozen=True)
class Finding:
    language: str
    kind: str
    place: Place
    message: str
    is_fault: bool = True  # or only a warning
