"""The error that users see without a traceback."""

import shlex


class UserError(Exception):
    """A fault that the user can fix. Its message gives the place, the cause and the remedy."""


def missing_extra(feature: str, extra: str) -> str:
    """Names the packages themselves, which works whether we came from a wheel, a git URL or a checkout."""
    from importlib.metadata import requires  # Slow to import.

    parts = (line.partition(";") for line in requires("rasa-nluxfer") or [])
    packages = [package.strip() for package, _, marker in parts if f'extra == "{extra}"' in marker]
    return (
        f"{feature} needs the extra `{extra}`. Run: pip install {shlex.join(packages)}\n"
        f"Or, in a checkout of rasa_nluxfer: pip install '.[{extra}]'"
    )


def missing_rasa(feature: str) -> str:
    return (
        f"{feature} needs Rasa 3.6, which runs on Python 3.10 at most. Install rasa_nluxfer there, "
        "or use the library: from rasa_nluxfer import NLU"
    )
