"""The names of a ruleset, as they are shown to players."""


def spoken(name: str) -> str:
    """A translated name keeps its forms."""
    return name.replace("_", " ") if "_" in name else name


def capital(name: str) -> str:
    """A translated name that has its capital keeps its forms."""
    if name[:1].isupper() and name == spoken(name).strip():
        return name
    words = spoken(name).strip()
    return words[:1].upper() + words[1:]
