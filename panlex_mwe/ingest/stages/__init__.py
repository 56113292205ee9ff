"""The stages of loading a dump, grouped by table. `load.py` runs them in order."""
