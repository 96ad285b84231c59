"""Strategies: plain functions from (data, question, model, **knobs) to what the answering call reads."""
