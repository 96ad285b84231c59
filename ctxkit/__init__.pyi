"""The public names."""

from .display.exercises import at_least as at_least, at_most as at_most, check as check
from .display.explorer import explore as explore
from .display.figure import plot as plot
from .display.lab import lab as lab
from .display.source import source as source
from .display.sweep_plots import plot_frontier as plot_frontier, plot_heatmap as plot_heatmap
from .display.upload import upload as upload
from .models.calls import Call as Call, Fate as Fate
from .models.compress import compress as compress
from .models.model import Model as Model
from .models.offline import OfflineModel as OfflineModel
from .models.openai_model import OpenAIModel as OpenAIModel
from .models.recorded import RecordedModel as RecordedModel
from .scoring.accuracy import quiz as quiz
from .scoring.averages import average as average
from .scoring.challenge import challenge as challenge
from .scoring.cost import cost as cost
from .scoring.judge import holds as holds
from .scoring.own_data import scenario_from as scenario_from, scenarios_from as scenarios_from
from .scoring.recommend import recommend as recommend
from .scoring.runs import Run as Run, run as run
from .scoring.sweeps import sweep as sweep
from .shells.syntax import parse_shell as parse_shell
from .sources.catalog import scenario as scenario
from .sources.chat_logs import load_chats as load_chats
from .sources.documents import load_document as load_document
from .sources.facts import Fact as Fact, load_facts as load_facts
from .sources.fresh import generate_inbox as generate_inbox
from .sources.inboxes import load_inbox as load_inbox
from .sources.mail import Email as Email
from .sources.scenarios import Scenario as Scenario
from .strategies.agent import manage_agent as manage_agent
from .strategies.baselines import everything as everything, truncate as truncate
from .strategies.budget import Budget as Budget
from .strategies.chunking import Chunk as Chunk, chunk as chunk
from .strategies.fit import fit as fit, fit_history as fit_history
from .strategies.hierarchical import hierarchical as hierarchical
from .strategies.history import history_window as history_window, summarize_history as summarize_history
from .strategies.index import Index as Index
from .strategies.knobs import Knob as Knob
from .strategies.map_reduce import map_reduce as map_reduce
from .strategies.memory import key_value_memory as key_value_memory, layered as layered
from .strategies.progressive import progressive_summary as progressive_summary
from .strategies.retrieval import retrieve as retrieve, retrieve_then_map_reduce as retrieve_then_map_reduce
from .strategies.windows import (
    rolling_summary as rolling_summary,
    sliding_window as sliding_window,
    windows as windows,
)
from .tokens import count_tokens as count_tokens
