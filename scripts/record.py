"""Bring a recording in data/recordings/ up to date. Only requests that it lacks go to the model.

scripts/local_model/serve.sh 1.7B          # in one terminal
python scripts/record.py 1.7B              # in another
"""

import argparse
import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from datetime import date

import ctxkit as ck
from ctxkit.calls import ModelError, Reply
from ctxkit.experiments.accuracy import position_experiment
from ctxkit.experiments.recorded_cases import CASES, play
from ctxkit.models.recorded import RECORDINGS, request_key

SETTINGS = {"server": "llama.cpp b9222", "weights": "Q8_0", "temperature": 0, "window": 8192}


def lesson_03(model):
    position_experiment(model)
    ck.quiz(ck.run(ck.everything, "fare"), model)


def comparisons(model):
    """All at once, since a server with several slots writes for each in little more time than for one."""
    with ThreadPoolExecutor(len(CASES)) as pool:
        list(pool.map(lambda case: play(case, model), CASES))


WORK = {"360M": lesson_03, "1.7B": comparisons}  # every request that each recording has to hold


class Recorder(ck.Model):
    """Replies from the recording where it can, and else from the live model."""

    def __init__(self, live, folder=RECORDINGS):
        super().__init__()
        self.live, self.name, self.path = live, live.name, folder / f"{live.name}.json"
        empty = {"model": live.name, "date": "", "settings": SETTINGS, "replies": {}}
        self.recording = json.loads(self.path.read_bytes()) if self.path.exists() else empty
        self.used, self.saving = set(), threading.Lock()

    def complete(self, request):
        key, replies = request_key(request), self.recording["replies"]
        if key not in replies:
            reply = self.live.complete(request)
            with self.saving:
                replies[key] = {name: value for name, value in asdict(reply).items() if value}
                self.recording["date"] = date.today().isoformat()
                self.save()
        self.used.add(key)
        return Reply(**replies[key])

    def drop_unused(self):
        self.recording["replies"] = {k: r for k, r in self.recording["replies"].items() if k in self.used}
        self.save()

    def save(self):
        """A reply to a line, so that a diff shows which ones changed."""
        head = json.dumps(self.recording | {"replies": {}}).removesuffix("}}")
        lines = [f'"{key}": {json.dumps(reply)}' for key, reply in self.recording["replies"].items()]
        unfinished = self.path.with_suffix(".part")
        unfinished.write_text(head + "\n" + ",\n".join(lines) + "\n}}\n")
        unfinished.replace(self.path)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("size", choices=WORK)
    parser.add_argument("--port", type=int, default=8080)
    args = parser.parse_args()
    name, url = f"SmolLM2-{args.size}-Instruct", f"http://127.0.0.1:{args.port}/v1"
    recorder = Recorder(ck.OpenAIModel(name, url, timeout=1_800, cap_tokens=5_000_000))
    try:
        WORK[args.size](recorder)
    except ModelError as error:
        sys.exit(f"record.py: {error}")
    recorder.drop_unused()
    print(f"{recorder.path} holds {len(recorder.used)} replies. New tokens: {recorder.live.spent.tokens:,}")


if __name__ == "__main__":
    main()
