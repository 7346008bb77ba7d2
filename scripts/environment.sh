# Sourced by ./demo and ./check: makes .venv with the tested versions, once, and activates it.

find_uv() {
    command -v uv && return
    if [ ! -x .tools/bin/uv ]; then
        python3 -m venv .tools >&2 && .tools/bin/pip install --quiet --disable-pip-version-check uv==0.14.0 >&2
    fi
    echo .tools/bin/uv
}

# Rasa 3.6 runs on nothing newer. Given only the number, uv looks on PATH and then downloads one.
find_python() {
    for python in "${PYENV_ROOT:-$HOME/.pyenv}"/versions/3.10*/bin/python; do
        [ -x "$python" ] && echo "$python" && return
    done
    echo 3.10
}

wanted=$({ pwd; cat pyproject.toml constraints.txt; } | cksum)
if [ "$(cat .venv/installed 2>/dev/null)" != "$wanted" ]; then
    echo "Installing Rasa, PyTorch and rasa_nluxfer into .venv: 1 to 4 GB of downloads."
    uv=$(find_uv)
    [ -x .venv/bin/python ] || "$uv" venv --seed --python "$(find_python)" .venv
    install=("$uv" pip install --python .venv --compile-bytecode --constraint constraints.txt --editable ".[dev]")
    # `auto` takes PyTorch's CPU build unless there is a GPU.
    if UV_HTTP_RETRIES=0 "${install[@]}" --torch-backend auto --dry-run >/dev/null 2>&1; then
        "${install[@]}" --torch-backend auto
    else
        echo "PyTorch's own index gave no answer, so PyTorch comes from the default index."
        "${install[@]}"
    fi
    echo "$wanted" >.venv/installed
fi
export VIRTUAL_ENV="$PWD/.venv" PATH="$PWD/.venv/bin:$PATH" RASA_TELEMETRY_ENABLED=false
