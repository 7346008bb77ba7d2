#!/usr/bin/env bash
# Installs the last commit into two new environments, from a wheel and from a git URL. In each, away from the
# checkout, it writes the example bot, trains it with a preset, and asks a server that has no model cache.
# Usage: scripts/clean_install.sh [PRESET_FOR_WHEEL] [PRESET_FOR_GIT]. Needs uv, curl and about 10 minutes.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
export RASA_TELEMETRY_ENABLED=false
port=${PORT:-5905}

try() {
    local name=$1 package=$2 preset=$3
    local bin="$work/$name/bin"
    uv venv --quiet --python "${PYTHON:-3.10}" "$work/$name"
    uv pip install --quiet --python "$bin/python" "$package"
    "$bin/rasa-nluxfer" init --example "$work/$name-bot"
    cd "$work/$name-bot"
    "$bin/rasa-nluxfer" init --languages es eu --preset "$preset" --yes
    "$bin/rasa" train --quiet
    NLUXFER_CACHE="$work/empty" HF_HOME="$work/empty" HF_HUB_OFFLINE=1 \
        "$bin/rasa" run --quiet --enable-api --connector rest --interface 127.0.0.1 --port "$port" &
    curl --silent --fail --retry 300 --retry-delay 1 --retry-all-errors --max-time 60 \
        --data '{"text": "Zer ordutan irekitzen da igerilekua?"}' "http://127.0.0.1:$port/model/parse" >parse.json
    kill $! && wait $! || true
    grep -q '"language": *"eu"' parse.json
    [ ! -e "$work/empty" ]
    echo "From $name, with the preset $preset: $(grep -o '"intent": *{[^}]*}' parse.json)"
}

git clone --quiet "$checkout" "$work/source"
uv build --quiet --wheel --python "${PYTHON:-3.10}" --out-dir "$work" "$work/source"
try wheel "$(echo "$work"/*.whl)" "${1:-default}"
try git "git+file://$checkout" "${2:-fast}"
