"""The names that the language itself gives, each with its line of help from the model."""

from rulelang.model import builtins, types
from rulelang.model.builtins import Property
from rulelang.model.events import LOCALS, Trigger
from rulelang.model.statements import STATEMENTS


def _after_a_dot() -> dict[str, str]:
    """A name that several types have gets the help of each."""
    found: dict[str, str] = {}
    for subject in types.WRITTEN.values():
        for name, known in builtins.dotted(subject).items():
            help = known.help if isinstance(known, Property) else known.value.help
            found[name] = f"{found.get(name, '')} {help}".lstrip()
    return found


VALUES = {
    **LOCALS,
    **{name: help for name, (_, _, help) in builtins.LITERALS.items()},
    **{name: builtin.value.help for name, builtin in builtins.NAMES.items()},
}
FUNCTIONS = {name: called.value.help for name, called in builtins.CALLS.items()}
FIELDS = _after_a_dot()
EVENTS = {trigger.value.words: trigger.value.help for trigger in Trigger}
KEYWORDS = {keyword.split()[0]: kind.about.help for keyword, kind in STATEMENTS.items()}
"""Those that begin a statement."""
