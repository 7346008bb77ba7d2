#!/usr/bin/env bash
# Installs the last commit into two new environments: a wheel beside rasa[transformers] and the lowest versions that we
# allow, and a git URL beside rasa[spacy]. In each, away from the checkout, it writes the example bot, trains it with a
# preset, and asks a server that has no model cache. It also resolves the install for Windows and macOS on ARM.
# Usage: scripts/clean_install.sh [PRESET_FOR_WHEEL] [PRESET_FOR_GIT]. Needs curl and about 10 minutes.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
checkout=$PWD python=$(find_python 3.10)
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
export RASA_TELEMETRY_ENABLED=false
port=${PORT:-5905}

# Further arguments say what the environment holds before we join it.
try() {
    local name=$1 package=$2 preset=$3 still_works=$4
    local bin="$work/$name/bin"
    "$uv" venv --quiet --python "$python" "$work/$name"
    install --quiet --python "$bin/python" "${@:5}"
    install --quiet --python "$bin/python" "$package"
    "$uv" pip check --python "$bin/python"
    "$bin/python" -c "$still_works"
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
"$uv" build --quiet --wheel --python "$python" --out-dir "$work" "$work/source"
requirements=("$work"/source/requirements/*.txt)
for platform in x86_64-pc-windows-msvc aarch64-apple-darwin; do
    for extra in transformers spacy; do
        echo "rasa[$extra]" | "$uv" pip compile --quiet --python-version 3.10 --python-platform $platform \
            - "${requirements[@]}" >/dev/null
    done
done
try wheel "$(echo "$work"/*.whl)" "${1:-default}" \
    'import rasa.nlu.featurizers.dense_featurizer.lm_featurizer, rasa.nlu.utils.hugging_face.registry' \
    --resolution lowest-direct "${requirements[@]/#/--requirement=}" 'rasa[transformers]>=3.6.21'
try git "git+file://$checkout" "${2:-fast}" 'import spacy; assert len(spacy.blank("es")("buenos días")) == 2' \
    'rasa[spacy]>=3.6.21,<3.7'
