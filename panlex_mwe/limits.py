"""The stated limits, all well above real use. docs/data.md explains them."""

EXPRESSION_CHARACTERS = 500
COMPONENTS = 64
FIELD_CHARACTERS = 1_000_000
TABLE_BYTES = 1 << 30
DUMP_ROW_BYTES = 4 << 20
XLSX_ROWS = 1_048_575
XLSX_CELL_CHARACTERS = 32_767

# Scoring passes over these, which are lists and articles rather than dictionary entries.
# The meaning size is applied at ingest, so it belongs to the database format.
MEANING_SIZE = 2_500
TRANSLATION_CHARACTERS = 200
