"""Mailmind's scenarios, and the generator of its mail."""
