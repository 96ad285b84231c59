"""A text box that runs a protocol shell, with the standard plots and the audit log."""

from collections import defaultdict

import ipywidgets as widgets
import pandas as pd

from ctxkit.display.explorer import Explorer, explore
from ctxkit.display.markup import Html, folded, to_html
from ctxkit.model import Model
from ctxkit.runs import Run, Strategy
from ctxkit.scenarios import Scenario
from ctxkit.shells.interpreter import audit_log, follow_shell
from ctxkit.shells.rules import compile_shell

MOST_ROWS = 300


def shell_lab(
    text: str,
    scenario: Scenario | str = "chat",
    model: Model | None = None,
    interpreter: Strategy = follow_shell,
) -> Explorer:
    """Edit a shell and run it. With a model of your own, nothing runs until you press the button."""
    box = widgets.Textarea(text.strip(), rows=min(24, text.strip().count("\n") + 3), tooltip="Protocol shell")
    lab = explore(interpreter, scenario, model, shell=box, also=_audit, button="Run the shell")
    if model is None and lab.runner:
        lab.refresh()
        lab.runner.status.value = ""
    return lab


def audit_table(run: Run) -> pd.DataFrame:
    """A row for each time that a rule fired."""
    rows = [(e.turn or 1, e.place.line, e.step, e.why, e.saved, e.remark) for e in audit_log(run.calls)]
    return pd.DataFrame(rows, columns=["turn", "line", "operation", "why", "tokens saved", "remark"])


def rule_table(run: Run) -> pd.DataFrame:
    """A row for each rule, so that one which never fired shows too."""
    rules = compile_shell(run.knobs["shell"], run.scenario.is_chat).walk()
    saved = defaultdict(list)
    for entry in audit_log(run.calls):
        saved[entry.place].append(entry.saved)
    fired = [(rule, saved[rule.place]) for rule in rules if rule.is_operation]
    rows = [(rule.place.line, f"/{rule.name}", len(times), sum(times)) for rule, times in fired]
    return pd.DataFrame(rows, columns=["line", "operation", "times fired", "tokens saved"])


def _audit(run: Run) -> Html:
    log, rules = audit_table(run), rule_table(run)
    if rules.empty:
        return Html("<p>This shell holds no operation, so it did nothing. Put one in its braces.</p>")
    eventful = log[(log["tokens saved"] != 0) | (log["remark"] != "")]
    shown = f", the first {MOST_ROWS}" * (len(eventful) > MOST_ROWS)
    title = f"Audit log: {len(eventful):,} entries that changed or noted something{shown}"
    return Html(to_html(rules) + folded("audit", title, to_html(eventful.head(MOST_ROWS)), is_open=True))
