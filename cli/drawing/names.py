"""The names of a ruleset, as they are shown to players."""


def spoken(name: str) -> str:
    return name.replace("_", " ")


def capital(name: str) -> str:
    words = spoken(name).strip()
    return words[:1].upper() + words[1:]
