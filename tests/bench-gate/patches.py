"""Changes to a front end's text, which fail loudly once they no longer apply."""
import re

Pattern = str | re.Pattern[str]
Patch = tuple[Pattern, str]


class SetupError(Exception):
    """A case could not be fetched, built or patched."""


def swap(text: str, old: Pattern, new: str) -> str:
    """Replaces a string or a compiled pattern, which must be there."""
    changed = old.sub(new, text) if isinstance(old, re.Pattern) else text.replace(old, new)
    if changed == text:
        raise SetupError(f"a patch no longer matches: {old}")
    return changed


def between(first: str, last: str) -> re.Pattern[str]:
    """From one string up to, but without, another."""
    return re.compile(f"{re.escape(first)}.*?(?={re.escape(last)})", re.S)
