"""The faults that are planted: each is one edit of one file in apps/shared."""
from typing import NamedTuple


class Fault(NamedTuple):
    name: str
    rule: str  # That reports it, unless the framework covers the page with an overlay.
    file: str
    old: str
    new: str  # Its last line is the one to name. If it is empty, that is the line of `old` on production.
    served: str = ""  # For CSS: how the declaration starts in a minified file.


SCRIPT = [
    Fault("effect-throws", "console/exception", "Shop.jsx",
          "dataset.teas = TEAS.length", "dataset.teas = TEAS.all.length"),
    Fault("promise-rejected", "console/exception", "basket.js", "offer.words.trim()", "offer.text.trim()"),
    Fault("handler-throws", "press/failed", "basket.js", "tea.origin.country", "tea.source.country"),
]
TITLE = "letter-spacing: 1px;"
PRICE = "font-weight: 700;"
STYLES = {
    "plain.css": [
        Fault("hidden", "compare/hidden", "plain.css", PRICE, PRICE + "\n  visibility: hidden;", "visibility:hidden"),
        Fault("variable", "compare/look-changed", "plain.css", "--brand: #0b57d0", "--brand: #7a2a66", "--brand:"),
        Fault("covered", "look/control-covered", "plain.css", "display: none;", "display: block;", "display:block"),
        Fault("too-wide", "look/sideways-scroll", "plain.css", TITLE, TITLE + "\n  width: 700px;", "width:700px"),
        Fault("lost", "compare/look-changed", "plain.css", "padding: 12px;", "", "padding:12px"),
    ],
    "sass.scss": [
        Fault("nested", "look/text-invisible", "_card.scss", "color: #ffffff;", "color: #0b57d0;", "color:#0b57d0"),
        Fault("mixin", "compare/look-changed", "_card.scss",
              "border-radius: $radius;", "border-radius: $radius * 5;", "border-radius:"),
        Fault("overlap", "compare/layout-broken", "_card.scss",
              "margin: 8px 0;", "margin: -40px 0 8px;", "margin:-40px"),
    ],
    "tailwind.css": [
        Fault("theme", "compare/look-changed", "tailwind.css",
              "--color-brand: #0b57d0", "--color-brand: #7a2a66", "--color-brand:"),
        Fault("apply", "compare/hidden", "tailwind.css",
              "@apply bg-brand;", "@apply bg-brand;\n    @apply opacity-0;", "opacity:0"),
        Fault("component", "compare/look-changed", "tailwind.css",
              "font-size: 32px;", "font-size: 20px;", "font-size:20px"),
    ],
}
