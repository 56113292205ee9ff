"""The default method, which needs nothing but the lexicon."""
