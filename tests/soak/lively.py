"""A page that never looks the same twice: toasts, a ticker, a live feed, and a server that chooses at random."""

import random
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from sites import Reply, Request, Route, data, page

PLANTS = ["Basil", "Chives", "Dill", "Fennel", "Mint", "Parsley", "Sage", "Thyme"]
BODY = Path(__file__).with_suffix(".html").read_text()


def build_lively(dice: random.Random) -> dict[str, Route]:
    def herbs(request: Request) -> Reply:
        asked = parse_qs(urlsplit(request.target).query)
        found = [name for name in PLANTS if asked.get("q", [""])[0].lower() in name.lower()]
        first = 4 * int(asked["page"][0])
        rows = [{"name": name, "stock": dice.randrange(1, 99)} for name in found[first:first + 4]]
        return data(rows, delay=dice.uniform(0, 0.2))

    def home(request: Request) -> str:
        # One visitor in four is not shown the offer.
        return page(BODY, head="<style>.offer{display:none}</style>" * (dice.random() < 0.25))

    return {"/": home, "/api/herbs": herbs, "/api/watching": lambda request: data(dice.randrange(2, 30))}
