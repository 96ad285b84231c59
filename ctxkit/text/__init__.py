"""Reading plain English text: its sentences, its passages and its terms."""
