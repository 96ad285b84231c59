from .accuracy import (
    measured_curve as measured_curve,
    published_curve as published_curve,
    quiz_view as quiz_view,
)
from .chunks import (
    cut_facts as cut_facts,
    cut_sentences as cut_sentences,
    draw_chunks as draw_chunks,
    extra_tokens as extra_tokens,
)
from .facts import fact_editor as fact_editor
from .lines import both_models as both_models, show_bills as show_bills
from .search import compare_searches as compare_searches
from .shells import audit_table as audit_table, rule_table as rule_table, shell_lab as shell_lab
from .threads import draw_thread as draw_thread, links_plot as links_plot
from .tokens import (
    price_table as price_table,
    show_budget as show_budget,
    show_reduction as show_reduction,
    show_tokens as show_tokens,
    value_table as value_table,
)
