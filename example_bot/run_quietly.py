"""`python -m MODULE` for the launcher, without the warnings that say nothing about this bot.

Rasa and Sanic reset the warning filters as they start, so a `-W` option would not last.
"""

import runpy
import sys
import warnings
from typing import Any

# Rasa says this of every pipeline that has none of its own entity extractors.
EXPECTED = "but your NLU configuration does not include"
show_warning = warnings.showwarning


def show_if_useful(message: Warning | str, category: type[Warning], *place: Any, **options: Any) -> None:
    if not issubclass(category, DeprecationWarning) and EXPECTED not in str(message):
        show_warning(message, category, *place, **options)


if __name__ == "__main__":
    warnings.showwarning = show_if_useful
    runpy.run_module(sys.argv.pop(1), run_name="__main__")
