"""The lessons' own plots and tables."""
