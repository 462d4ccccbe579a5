"""Learning a word's senses from labelled examples."""
