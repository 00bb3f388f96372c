"""Networks and language models. Needs the extra `neural` or `language`."""
