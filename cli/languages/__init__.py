"""The program's own words, from a Fluent catalogue for each language."""

LANGUAGES = ("en", "bg", "ru")
