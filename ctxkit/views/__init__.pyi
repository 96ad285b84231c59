"""The public views."""

from .tokens import price_table as price_table, show_budget as show_budget, show_tokens as show_tokens
