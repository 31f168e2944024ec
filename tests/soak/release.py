"""Turns the faulty site into production and a preview whose controls write, and of which the release broke some."""

from faulty_site import PLANTING_PERIOD, build, path_of
from sites import Route, data

# Every press first says so by GET, so that a signal can be sent in the middle of one.
CONTROLS = """
export function start() {{
  {start};
  const [save, show] = document.querySelectorAll('button');
  save.onclick = () => {{
    fetch('/pressed');
    navigator.sendBeacon('/write/beacon', 'x');
    addEventListener('pagehide', () => fetch('/write/leaving', {{method: 'POST', keepalive: true}}));
    fetch('/write/save', {{method: 'PUT'}}).catch(() => {{}});
  }};
  show.onclick = () => {{ {show} }};
}}
"""
SHOW = "show.after('Water them daily.')"

# By the page's number within the period: the rule, and what the preview has for the second button's style and script.
REGRESSIONS = {
    2: ("press/failed", "", "throw new Error('No tips')"),
    6: ("compare/control-dead", "", ""),
    10: ("compare/hidden", "visibility:hidden", SHOW),
}


def word_for(number: int) -> str:
    """Controls whose names differ only in digits would count as one that the pages share."""
    return "".join("bcdfghklmn"[int(digit)] + "a" for digit in str(number))


def build_side(pages: int, external_url: str, is_preview: bool) -> tuple[dict[str, Route], set[tuple[str, str]]]:
    """The routes, and the regressions as (path, rule)."""
    broken = set()

    def decorate(number: int, html: str, start: str) -> tuple[str, str]:
        rule, style, show = REGRESSIONS.get(number % PLANTING_PERIOD if is_preview else -1, ("", "", SHOW))
        if rule:
            broken.add((path_of(number), rule))
        name = word_for(number)
        controls = f'<p><button>Keep {name}</button></p><p><button style="{style}">Tips for {name}</button></p>'
        return f'{html}{controls}<p><a href="{external_url}">Seeds</a></p>', CONTROLS.format(start=start, show=show)

    routes, _ = build(pages, decorate)
    return routes | {"/pressed": data({})}, broken
