"""Models: one interface that records every call, and the models behind it."""
