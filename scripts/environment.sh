# Sourced by ./demo and ./check: makes .venv with the tested versions, once, and activates it.

wanted=$({ pwd; cat pyproject.toml requirements/* constraints.txt; } | cksum)
if [ "$(cat .venv/installed 2>/dev/null)" != "$wanted" ]; then
    echo "Installing Rasa, PyTorch and rasa_nluxfer into .venv: 1 to 4 GB of downloads."
    source scripts/tools.sh
    [ -x .venv/bin/python ] || "$uv" venv --seed --python "$(find_python 3.10)" .venv
    install --python .venv --compile-bytecode --constraint constraints.txt --editable ".[dev]"
    echo "$wanted" >.venv/installed
fi
export VIRTUAL_ENV="$PWD/.venv" PATH="$PWD/.venv/bin:$PATH" RASA_TELEMETRY_ENABLED=false
