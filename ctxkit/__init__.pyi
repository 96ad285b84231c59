"""The public names."""

from .display.exercises import at_least as at_least, at_most as at_most, check as check
from .display.explorer import explore as explore
from .display.figure import plot as plot
from .display.lab import lab as lab
from .display.source import source as source
from .models.calls import Call as Call, Fate as Fate
from .models.compress import compress as compress
from .models.model import Model as Model
from .models.offline import OfflineModel as OfflineModel
from .scoring.judge import holds as holds
from .scoring.runs import Run as Run, run as run
from .sources.facts import Fact as Fact, load_facts as load_facts
from .sources.fresh import generate_inbox as generate_inbox
from .sources.mail import Email as Email
from .sources.samples import scenario as scenario
from .sources.scenarios import Scenario as Scenario
from .strategies.baselines import everything as everything, truncate as truncate
from .strategies.history import history_window as history_window, summarize_history as summarize_history
from .strategies.knobs import Knob as Knob
from .strategies.memory import key_value_memory as key_value_memory, layered as layered
from .strategies.windows import (
    rolling_summary as rolling_summary,
    sliding_window as sliding_window,
    windows as windows,
)
from .tokens import count_tokens as count_tokens
