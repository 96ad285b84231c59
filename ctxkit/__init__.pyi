"""The public names."""

from .calls import Call as Call, FatalModelError as FatalModelError, Fate as Fate, ModelError as ModelError
from .counting import Estimate as Estimate, count_tokens as count_tokens, size_of as size_of
from .display.exercises import at_least as at_least, at_most as at_most, check as check
from .display.explorer import explore as explore
from .display.figure import plot as plot
from .display.lab import lab as lab
from .display.source import source as source
from .display.sweep_plots import plot_frontier as plot_frontier, plot_heatmap as plot_heatmap
from .display.upload import upload as upload
from .experiments.accuracy import (
    ask_fee as ask_fee,
    by_position as by_position,
    fee_list as fee_list,
    position_experiment as position_experiment,
    quiz as quiz,
)
from .experiments.advice import recommend as recommend
from .experiments.contest import challenge as challenge
from .experiments.costs import CacheRules as CacheRules, bill as bill, cost as cost
from .experiments.own_data import scenario_from as scenario_from, scenarios_from as scenarios_from
from .experiments.sweeps import average as average, sweep as sweep
from .judge import holds as holds, missing as missing
from .knobs import Knob as Knob
from .load.chats import load_chats as load_chats
from .load.documents import load_document as load_document
from .load.facts import load_facts as load_facts, save_facts as save_facts
from .load.inboxes import load_inbox as load_inbox
from .messages import (
    content_text as content_text,
    is_chat as is_chat,
    join_turns as join_turns,
    message_text as message_text,
    note as note,
    with_note as with_note,
)
from .model import Model as Model
from .models.compress import compress as compress
from .models.live import OpenAIModel as OpenAIModel
from .models.offline import OfflineModel as OfflineModel
from .models.prices import price as price
from .models.recorded import RecordedModel as RecordedModel
from .paths import DATA as DATA
from .repair import (
    problems as problems,
    repaired as repaired,
    split_history as split_history,
    split_steps as split_steps,
)
from .runs import Run as Run, run as run
from .samples.catalog import generate_inbox as generate_inbox, scenario as scenario
from .scenarios import Email as Email, Fact as Fact, Scenario as Scenario
from .shells.interpreter import ShellTurn as ShellTurn, apply_rule as apply_rule, follow_shell as follow_shell
from .shells.syntax import parse_shell as parse_shell
from .strategies.agents import (
    clear_results as clear_results,
    clearing as clearing,
    compaction as compaction,
    delegate as delegate,
    manage_agent as manage_agent,
    pinned as pinned,
    reattach_recent as reattach_recent,
    take_notes as take_notes,
)
from .strategies.baselines import everything as everything, truncate as truncate, whole_turns as whole_turns
from .strategies.boundaries import (
    TRIP as TRIP,
    cross_references as cross_references,
    fragments as fragments,
    note_for_a_person as note_for_a_person,
    only_whole as only_whole,
    retry_fragments as retry_fragments,
    split_by_count as split_by_count,
    split_by_meaning as split_by_meaning,
    split_to_fit as split_to_fit,
    whole_records as whole_records,
    with_cited as with_cited,
)
from .strategies.budget import (
    Budget as Budget,
    adjust as adjust,
    allocate as allocate,
    monitor as monitor,
    plan as plan,
    within_budget as within_budget,
)
from .strategies.chunking import Chunk as Chunk, Cutter as Cutter, chunk as chunk
from .strategies.coverage import Coverage as Coverage
from .strategies.fit import fit as fit, fit_history as fit_history
from .strategies.hierarchical import (
    coarse_pass as coarse_pass,
    dated as dated,
    hierarchical as hierarchical,
    last_day as last_day,
)
from .strategies.history import (
    hide_metadata as hide_metadata,
    history_window as history_window,
    key_value_memory as key_value_memory,
    layered as layered,
    stepped_window as stepped_window,
    summarize_history as summarize_history,
    update_memory as update_memory,
)
from .strategies.index import Index as Index, index_of as index_of
from .strategies.mail_chunks import as_text as as_text, by_email as by_email, by_thread as by_thread
from .strategies.map_reduce import (
    levels as levels,
    map_records as map_records,
    map_reduce as map_reduce,
    summarize_tree as summarize_tree,
    tree_reduce as tree_reduce,
    with_notes as with_notes,
)
from .strategies.records import as_lines as as_lines, merge as merge, unsupported as unsupported
from .strategies.reduction import (
    drop_filler as drop_filler,
    drop_reasons as drop_reasons,
    drop_repeats as drop_repeats,
    edit_sentences as edit_sentences,
    lean_prompt as lean_prompt,
    reduce_prompt as reduce_prompt,
    use_commands as use_commands,
)
from .strategies.retrieval import retrieve as retrieve, retrieve_then_map_reduce as retrieve_then_map_reduce
from .strategies.subscriptions import (
    BILLING as BILLING,
    CATEGORY as CATEGORY,
    NOTES as NOTES,
    SCHEMA as SCHEMA,
    ledger as ledger,
    still_paying as still_paying,
    triage as triage,
)
from .strategies.value import (
    by_token_value as by_token_value,
    labelled_sentences as labelled_sentences,
    relevance as relevance,
    select_by_value as select_by_value,
    token_values as token_values,
)
from .strategies.windows import (
    fact_check as fact_check,
    progressive_summary as progressive_summary,
    rolling_summary as rolling_summary,
    sliding_window as sliding_window,
    windows as windows,
)
from .structured import Outcome as Outcome
from .text import sentences as sentences
