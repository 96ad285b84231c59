#!/usr/bin/env bash
# Serve SmolLM2 on this computer alone, installing whatever is missing into .local-models/.
# Usage: serve.sh 135M|360M|1.7B [options for llama-server, such as --port 8081]
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
folder=${LOCAL_MODELS:-$here/../../.local-models}
fail() { echo "serve.sh: $*" >&2; exit 1; }

case ${1:-} in
    135M | 360M | 1.7B) name=SmolLM2-$1-Instruct; shift ;;
    *) fail "there is no size '${1:-}': use 135M, 360M or 1.7B." ;;
esac
mkdir -p "$folder" && echo "*" >"$folder/.gitignore"

PATH=$PATH:$folder/llama/bin
if ! command -v llama-server >/dev/null; then
    command -v micromamba >/dev/null ||
        fail "llama-server is missing. Install llama.cpp (on a Mac: brew install llama.cpp), or install micromamba, and this script will fetch it."
    micromamba create --quiet --yes --prefix "$folder/llama" --channel conda-forge 'llama.cpp=9222=cpu*'
fi

# httpx2 overflows on a time-out of more than 24 days, so wait a day at most.
export HF_HUB_ETAG_TIMEOUT=$((${HF_HUB_ETAG_TIMEOUT:-10} < 86400 ? ${HF_HUB_ETAG_TIMEOUT:-10} : 86400))
if [ ! -f "$folder/$name.gguf" ]; then
    "${PYTHON:-python3}" -m venv "$folder/venv"
    "$folder/venv/bin/pip" install --quiet -r "$here/requirements.txt"
    "$folder/venv/bin/python" "$here/convert.py" "$name" "$folder/$name.gguf"
fi

exec llama-server --model "$folder/$name.gguf" --alias "$name" --host 127.0.0.1 --offline \
    --ctx-size 8192 --parallel 1 --cache-ram 0 "$@"
