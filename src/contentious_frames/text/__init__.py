"""Texts as arrays of tokens, and what is found in them. Nothing here knows dbt or DuckDB."""
