"""What the learner sees: plots, labs and exercise checks."""
