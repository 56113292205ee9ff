-- Yields `source` with the groups of the added dictionaries, which `grouped` gives.
UPDATE source SET grp = g.grp, source_group = g.source_group FROM grouped AS g WHERE source.id = g.id;
