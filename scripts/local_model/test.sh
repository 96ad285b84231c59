#!/usr/bin/env bash
# Test ctxkit against a real server: SmolLM2-135M-Instruct under llama-server, on this computer alone.
# Usage: test.sh [options for pytest]. Whatever is missing is installed first.
set -euo pipefail
cd "$(dirname "$0")/../.."
[ -n "${PYTEST:-}" ] || make .venv/ready-to-test

port=$("${PYTHON:-python3}" -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
log=$(mktemp)
echo "Starting the server. The first time, this downloads llama.cpp and the model."
# One thread, because several crawl when they have to share their cores.
scripts/local_model/serve.sh 135M --port "$port" --threads 1 --embeddings --pooling mean >"$log" 2>&1 &
server=$!
trap 'kill "$server" 2>/dev/null || true; rm -f "$log"' EXIT

until grep -q 'server is listening' "$log"; do
    kill -0 "$server" 2>/dev/null || { cat "$log" >&2; exit 1; }
    sleep 1
done
CTXKIT_TEST_SERVER=http://127.0.0.1:$port/v1 "${PYTEST:-.venv/bin/pytest}" tests/real_server.py "$@"
