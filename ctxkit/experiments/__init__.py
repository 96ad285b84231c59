"""Experiments: sweeps, bills, quizzes and advice, on the samples or your own data."""
