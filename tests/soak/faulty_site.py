"""A site whose pages are drawn by script, with faults planted on some, and a way to make its answers fail."""

import random
import threading
from typing import Callable

from sites import Reply, Request, Route, data, js, links, page, png, prose

LINKS_PER_PAGE = 8
PLANTING_PERIOD = 20
FAILING_SHARE = 0.05
FAILURES = [Reply("Try again", 502), Reply("Try again", 503), Reply("Try again", 504), Reply(drop=True)]

APP = """
const number = location.pathname.split('/')[2] ?? 0;
const [view, content] = await Promise.all([
  import(`/views/${number}.js`), fetch(`/api/${number}`).then(response => response.json())]);
document.getElementById('main').innerHTML = content.html;
view.start();
"""

# By the page's number within the period: the rule, the markup and the script that break it.
FAULTS = {
    3: ("image/broken", '<img src="/missing.png" alt="Tomato">', ""),
    7: ("console/exception", "", "throw new Error('The basket is missing')"),
    11: ("content/raw-template", "<p>{% include tip %}</p>", ""),
    13: ("resource/failed", "", "fetch('/api/down')"),
    17: ("status/http-error", "", ""),
}


def path_of(number: int) -> str:
    return f"/page/{number}" if number else "/"


def plain_view(_number: int, html: str, start: str) -> tuple[str, str]:
    return html, f"export function start() {{ {start} }}"


def build(pages: int, view: Callable = plain_view) -> tuple[dict[str, Route], set[tuple[str, str]]]:
    """The routes, and the planted faults as (path, rule). `view` gives a page's final markup and its module."""
    routes: dict[str, Route] = {"/app.js": js(APP), "/api/down": Reply("Down", 500)}
    planted = set()
    shell = page(after='<script type="module" src="/app.js"></script>', h1="", intro="")
    for number in range(pages):
        rule, markup, script = FAULTS.get(number % PLANTING_PERIOD, ("", "", ""))
        if rule:
            planted.add((path_of(number), rule))
        if rule == "status/http-error":
            continue
        # Neighbours share their children, so that a missing page hides no other.
        first = number // 2 * LINKS_PER_PAGE + 1
        children = links(*map(path_of, range(first, min(first + LINKS_PER_PAGE, pages))))
        html = f'<h1>Part {number}</h1>{prose(str(number), 3)}<img src="/images/{number}.png" alt="Plant">'
        html, module = view(number, html + markup + children, script)
        routes[path_of(number)] = shell
        routes[f"/api/{number}"] = data({"html": html}, delay=0.02)
        routes[f"/views/{number}.js"] = js(module)
        routes[f"/images/{number}.png"] = png()
    return routes, planted


class FirstResponseFailures:
    """A site's guard. The seed alone decides which URLs fail their first response, and how."""

    def __init__(self, seed: int):
        self.seed = seed
        self.seen: set[str] = set()
        self.failed = 0
        self.lock = threading.Lock()

    def __call__(self, request: Request) -> Reply | None:
        dice = random.Random(f"{self.seed} {request.target}")
        with self.lock:
            fails = request.target not in self.seen and dice.random() < FAILING_SHARE
            self.seen.add(request.target)
            self.failed += fails
        return dice.choice(FAILURES) if fails else None
