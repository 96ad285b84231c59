"""Bring a recording in data/recordings/ up to date. Only requests that it lacks go to the model.

python scripts/record.py large --model NAME --base-url URL --anew   # the lessons' grids, from any server
python scripts/record.py 360M                                       # after scripts/local_model/serve.sh 360M
"""

import argparse
import json
import sys
import threading
from dataclasses import asdict
from datetime import date

import ctxkit as ck
from ctxkit.calls import Reply
from ctxkit.experiments.accuracy import position_experiment
from ctxkit.models.recorded import GRIDS, RECORDINGS, request_key, within_budget

LOCAL_SERVER = "http://127.0.0.1:8080/v1"


def grids(model):
    return [
        ck.run(getattr(ck, grid.strategy), grid.scenario, model, **settings)
        for grid in GRIDS
        for settings in grid.settings()
    ]


def lesson_03(model):
    position_experiment(model)
    ck.quiz(ck.run(ck.everything, "fare"), model)


# Each recording's file, and every request that it has to hold.
WORK = {
    "large": ("large", grids),
    "360M": ("SmolLM2-360M-Instruct", lesson_03),
}


class Recorder(ck.Model):
    """Replies from the recording where it can, and else from the live model."""

    def __init__(self, live, path, anew=False):
        super().__init__()
        self.live, self.name, self.path = live, live.name, path
        self.recording = {
            "model": live.name,
            "date": "",
            "settings": {"made": "through an API"},
            "replies": {},
        }
        if path.exists() and not anew:
            self.recording = json.loads(path.read_bytes())
        if self.recording["model"] != live.name:
            raise ck.ModelError(f"{path} holds the replies of {self.recording['model']!r}: pass --anew.")
        self.used, self.saving = set(), threading.Lock()

    def executor(self):
        return self.live.executor()

    def complete(self, request):
        key, replies = request_key(request), self.recording["replies"]
        if key not in replies:
            reply = self.live.complete(request)
            with self.saving:
                replies[key] = {name: value for name, value in asdict(reply).items() if value}
                self.recording["date"] = date.today().isoformat()
                self.save()
        self.used.add(key)
        return within_budget(Reply(**replies[key]), request.budget)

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
    parser.add_argument("recording", choices=WORK)
    parser.add_argument("--model", help="its name on the server")
    parser.add_argument("--base-url", default=LOCAL_SERVER)
    parser.add_argument("--cap-dollars", type=float, help="the most to spend, in place of the usual cap")
    parser.add_argument("--anew", action="store_true", help="replace the stored replies")
    args = parser.parse_args()
    name, work = WORK[args.recording]
    try:
        caps = {"cap_dollars": args.cap_dollars, "cap_tokens": 5_000_000}
        live = ck.OpenAIModel(
            args.model or name,
            args.base_url,
            timeout=1_800,
            **caps,
            reasoning_tokens=None if name == "large" else 0,
        )
        recorder = Recorder(live, RECORDINGS / f"{name}.json", args.anew)
        work(recorder)
    except (ck.ModelError, ValueError) as error:
        sys.exit(f"record.py: {error}")
    recorder.drop_unused()
    print(f"{recorder.path} holds {len(recorder.used)} replies. New tokens: {live.spent.tokens:,}")


if __name__ == "__main__":
    main()
