"""Protocol shells: a small language for context policies, which runs on the same strategies."""
