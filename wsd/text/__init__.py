"""From characters to the vocabulary's terms."""
