from rulelang.cli.languages.speaker import Speaker


def plain(phrases, names=None):
    return Speaker("en", names or {}).plain(phrases)
