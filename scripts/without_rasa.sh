#!/usr/bin/env bash
# Tests the wheel on Python 3.13, away from the checkout: first serving alone, as in docs/deployment.md, and then the
# whole library. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
checkout=$PWD work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset PYTHONPATH

"$uv" venv --quiet --python "$(find_python "${PYTHON:-3.13}")" "$work/env"
python=$work/env/bin/python
"$uv" build --quiet --python "$python" --out-dir "$work" . # through an sdist, so old files in build/ stay out
cd "$work"

"$uv" pip install --quiet --python "$python" --requirement "$checkout/requirements/serving.txt"
"$uv" pip install --quiet --python "$python" --no-deps ./*.whl
megabytes=$(du -sm env | cut -f1)
echo "The serving environment takes $megabytes MB."
[ "$megabytes" -le 500 ]
"$python" - "$checkout/tests/stored/format_1" <<'END'
import json, sys
from importlib.util import find_spec
from pathlib import Path

from rasa_nluxfer import NLU

assert not any(map(find_spec, ["rasa", "torch", "transformers", "sklearn"]))
for name, answers in json.loads(Path(sys.argv[1], "answers.json").read_bytes()).items():
    NLU.load(Path(sys.argv[1], name)).save(name)
    for text, answer in answers.items():
        parse = NLU.load(name).parse(text)
        assert all(abs(i.confidence - answer["intents"][i.name]) < 0.02 for i in parse.intent_ranking), text
        assert [[e.entity, e.start, e.end, e.value, e.role] for e in parse.entities] == answer["entities"], text
        assert parse.language == answer["language"], text
END

# The newest of everything but PyTorch, whose pinned version shares its GPU libraries with .venv in uv's cache.
grep '^torch==' "$checkout/constraints.txt" >torch.txt
install --quiet --python "$python" --constraint torch.txt ./*.whl hypothesis pytest
"$python" -m pytest --override-ini pythonpath= -p no:cacheprovider "$checkout/tests/library" "$@"
