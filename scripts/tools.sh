# Sourced by the other scripts, in the checkout's folder: finds uv, or installs it into .tools.

if ! uv=$(command -v uv); then
    uv=$PWD/.tools/bin/uv
    [ -x "$uv" ] || { python3 -m venv .tools && .tools/bin/pip install --quiet --disable-pip-version-check uv==0.14.0; }
fi

# Given only the number, uv looks on PATH and then downloads one.
find_python() {
    for python in "${PYENV_ROOT:-$HOME/.pyenv}"/versions/"$1"*/bin/python; do
        [ -x "$python" ] && echo "$python" && return
    done
    echo "$1"
}

# `auto` takes PyTorch's CPU build unless there is a GPU.
install() {
    if UV_HTTP_RETRIES=0 "$uv" pip install "$@" --torch-backend auto --dry-run >/dev/null 2>&1; then
        "$uv" pip install "$@" --torch-backend auto
    else
        echo "PyTorch's own index gave no answer, so PyTorch comes from the default index."
        "$uv" pip install "$@"
    fi
}
