"""Measuring a strategy: finding facts in text, and tracing where each was lost."""
