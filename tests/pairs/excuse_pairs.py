"""For each reason why a rule does not report a difference, a harmless release that it would otherwise report."""

import re

from look_pairs import BURGER, CHANGED, DIALOG, FORM, HIDDEN, ICON, MENU, STORY, drawn, release, slides
from shop import HEADER
from sites import Reply, article, prose
from suite import Pair, Result, Suite

NOTE = '<p class="note">Closed on Monday.</p>'
LINK = '<p><a class="more" href="/teas">All our teas</a></p>'
OVER = "position:absolute;inset:0"
PLACED = "<style>.box{position:relative;width:200px;height:40px}.box>*{" + OVER + ";margin:0}</style>"
SHORT = STORY + "<style>.story p{width:400px}</style>"
TRACK = (
    '<div class="track">' + "".join(f'<p class="item">Tea {name} comes from the hills</p>' for name in "ABCDE") + "</div>"
    "<style>.track{display:flex;overflow:hidden;width:600px}.item{flex:none;width:280px;white-space:nowrap}</style>"
)
RULES = "<style>.rule{height:4px;margin:4px;background:#c00}</style>"
RULE = '<div class="rule"></div>'
STEADY = '<hr class="one two three four">'  # So that most class names stay.
FAR = "<div><div><div><div>%s</div></div></div></div>"


def changed(before: str, after: str, css: str = "", rules: str = "") -> Pair:
    """The preview's content is `after`, with `css` added."""
    return Pair(drawn(STEADY + before), drawn(STEADY + after, css), rules)


def restyled(content: str, css: str, rules: str = "") -> Pair:
    return changed(content, content, css, rules)


def boxed(*contents: str) -> str:
    return f'<div class="box">{"".join(contents)}</div>{PLACED}'


def stretched(source: str, style: str = "") -> Pair:
    return changed("", f'<img src="{source}" alt="Leaves" style="width:200px;height:60px;{style}">')


def slide(words: str) -> str:
    return f'<div class="slide" style="background:#fff">{words}</div>'


def stripes(*names: str) -> str:
    return "<ul>" + "".join(f"<li>{name}</li>" for name in names) + "</ul><style>li:nth-child(odd){background:#ddd}</style>"


def listed(template: str, *names: str) -> str:
    return "<ul>" + "".join(f"<li>{template.format(name, prose(name, 1))}</li>" for name in names) + "</ul>"


def profile(name: str) -> str:
    return f"<h2>Profile of {name}</h2><p>Town: {name * 3} {name}ford {name}shire {name}land</p><p>Likes: {name}ish {name}ed {name}ing</p>"


EXCUSES = {
    # look/control-covered
    "behind a dialog": changed(LINK, LINK + DIALOG.replace(" hidden>", ">")),
    "its cover passes the click on": changed("", boxed('<a href="/teas">Teas</a>', '<span><a href="/teas" aria-label="Teas" style="display:block;height:40px"></a></span>')),
    "a widget is drawn over its field": changed("", boxed('<input aria-label="Sort">', "<span>Newest first</span>")),
    "meant to let clicks through": changed(LINK, LINK.replace("more", "more current"), ".current{pointer-events:none}"),
    "under a slide like it": changed("", boxed(slide('<a href="/teas">Teas</a>'), slide("Kettles"))),

    # look/text-invisible and look/image-distorted
    "decorative or disabled text": changed("", '<button disabled style="color:#eee;background:#fff">Sold out</button>'),
    "text with a shadow or an outline": changed("", '<p style="color:#fff;text-shadow:0 0 2px #000">Fresh</p>'),
    "faint on purpose": changed("", '<p style="color:#0001">Watermark</p>'),
    "drawn over another element": changed("", boxed('<div style="background:#000"></div>', '<p style="color:#fff">On black</p>')),
    "a spacer or a rule": stretched("/ok.png", "height:2px"),
    "a blurred placeholder": stretched("/ok.png", "filter:blur(8px)"),
    "an SVG keeps its shape": stretched("/leaf.svg"),

    # compare/hidden
    "an icon or a decoration": restyled(f"<p>Tea {ICON}</p><style>.icon{{width:16px;position:absolute}}</style>", ".icon{display:none}"),
    "in a dialog that is now closed": changed(DIALOG.replace(" hidden>", ">"), DIALOG),
    "a passing message": restyled('<p role="status">Saved</p>', "[role=status]{opacity:0}"),
    "shown elsewhere": changed(NOTE, NOTE + "<div>Closed on Monday.</div>", ".note{display:none}"),
    "its control still shows": restyled('<button><b>Add</b> <span class="long">to the basket</span></button>', ".long{visibility:hidden}"),
    "a styled field stands in for it": restyled('<label><input type="checkbox"> Gift wrap</label>', "input{opacity:0}"),
    "a label for screen readers": restyled('<label for="n">Name</label><input id="n">', "label{position:absolute;width:1px;height:1px;overflow:hidden}"),
    "another slide has its turn": release(edit=(slides(0), slides(1)), body=slides(0) + "<style>.slide:not(.on){display:none}</style>"),
    "in a closed <details>": changed(*(f'<details {state}><summary style="display:block">More</summary>{NOTE}</details>' for state in ("open", ""))),
    "shown on hover or by a checkbox": restyled(NOTE, ".note{opacity:0}main:hover .note{opacity:1}"),
    "a control says that it opens it": release(edit=("</div></div><p>Oolong</p>", "<p>Oolong</p></div></div>"), body=MENU.replace("</div></div>", "</div></div><p>Oolong</p>")),
    "a new button is next to it": changed(NOTE, "<button>Opening hours</button>" + NOTE, ".note{display:none}"),
    "links behind a new menu button": release(css="nav{visibility:hidden}", edit=("</footer>", BURGER.replace("<nav>", "</footer>"))),

    # compare/landmark-missing and compare/control-missing
    "replaced by another of its sort": changed(FORM, FAR % '<form><textarea aria-label="Question"></textarea></form>'),
    "one of a list of forms": changed(*(listed('<form action="/add"><button>Buy {}</button></form>', *names) for names in ("ABC", "AB")), rules="compare/control-missing compare/structure"),
    "a new button stands for it": Pair(drawn(""), drawn("").replace(HEADER, "<header>" + BURGER.replace("<nav>", "</header>"))),
    "a new control has its address": changed(LINK + NOTE, NOTE.replace("</p>", ' <b><a href="/teas">Shop</a></b></p>')),
    "went with its text": changed('<p>See <a href="/teas">our teas</a>.</p>', "<p>Tea is sold at the counter.</p>"),
    "a new control has its place": changed(f'<div>{NOTE}<a href="/teas">Sort</a></div>', f'<div>{NOTE}<select aria-label="Order"></select></div>'),

    "under a slide like it, hidden": changed(boxed(slide("Assam")), boxed(slide("Assam"), slide("Sencha"))),
    "ends in an ellipsis or a fade, hidden": restyled(f'<div class="tags"><p>Black tea</p>{NOTE}</div>', ".tags{mask-image:linear-gradient(#000,#0000);overflow:hidden;height:50px}", CHANGED),

    # compare/layout-broken
    "under a slide like it, overlapping": changed(boxed("<p>Assam</p>"), boxed("<p>Assam</p>", "<p>Sencha</p>")),
    "ends in an ellipsis or a fade": restyled(SHORT, ".story p{white-space:nowrap;overflow:hidden;text-overflow:ellipsis}"),
    "at the end of a row of slides": changed(TRACK, TRACK.replace('track">', 'track"><p class="item" style="width:200px">New</p>')),

    # compare/look-changed
    "follows the font size": restyled(NOTE, ".note{font-size:20px}", CHANGED),
    "moves nothing": restyled(NOTE, ".note{max-width:5000px}"),
    "the style passed to a neighbour": changed(stripes("Assam", "Sencha"), stripes("Oolong", "Assam", "Sencha")),
    "like decorations remain": changed(NOTE + RULE * 3 + RULES, NOTE + RULE * 2 + RULES),
    "went with the content beside it": changed(f"<div>{NOTE}{RULE}<b>Sale</b></div>{RULES}", f"<div>{NOTE}</div>{RULES}"),

    # The rules on lost content
    "reworded": changed(article("One"), article("One").replace(prose("One", 4), prose("new words", 4))),
    "its heading opens it": changed(article("One", "Two"), article("One") + '<h2><button aria-expanded="false" aria-controls="two">Two</button></h2>'),
    "made way for a newer teaser": changed(*("".join(f'<h2><a href="/teas">{name}</a></h2>{prose(name)}' for name in names) for names in ("ABC", "NAB"))),
    "the list has other records": changed(*(listed("<h2>{}</h2>{}", *names) for names in ("ABCDEFG", "XY"))),
    "the same section about another record": changed(profile("Ann"), profile("Bo")),
}

TOGGLE = '<button onclick="n.hidden = !n.hidden">Opening hours</button>'
PANEL = FAR % '<p id="n">Closed on Monday.</p>'
OVER_A_MENU = MENU.replace("<p>Green teas</p>", "").replace('<p class="rare">White teas</p>', "").replace("Sorts", "Kinds")
PAGER = "<button onclick=\"this.after('Page two')\">Next</button>"
PRESSED_EXCUSES = {
    "too few records for another page": changed(listed("{}", *"ABCD") + PAGER, listed("{}", *"AB") + PAGER.replace(" onclick", " disabled onclick"), rules=CHANGED),
    "a press showed it": changed(TOGGLE + PANEL, TOGGLE + PANEL.replace("<p ", "<p hidden ")),
    "under a menu that was opened": changed(*[OVER_A_MENU.replace("</div></div>", '<a href="/teas" style="position:absolute;top:0">All</a><p class="tip" style="position:absolute;inset:0;margin:0;background:#fff">Tip</p></div></div>')] * 2),
}


def pairs_of(excuses: dict[str, Pair]) -> dict[str, Pair]:
    """What follows a comma tells apart the rules that share an excuse."""
    return {"/" + re.sub(r"\W+", "-", name).strip("-"): pair._replace(excuse=name.split(",")[0]) for name, pair in excuses.items()}


def no_details(r: Result) -> None:
    pass


FILES = {"/leaf.svg": (None, Reply('<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>', type="image/svg+xml"))}
# A suite's run is expected to fail. Without a press, the first is "a new button is next to it".
DEAD_BUTTON = {"/new-button-does-nothing": changed(NOTE, "<button>Hours</button>" + NOTE, ".note{display:none}", HIDDEN)}
BROKEN = {"/nothing-opens-it": restyled(NOTE, ".note{display:none}", HIDDEN)}
EXCUSED = Suite("excuses", "gate", ["--verbose", "--without", "press,phone,site,weight"], pairs_of(EXCUSES) | BROKEN, no_details, FILES)
EXCUSED_BY_PRESSES = Suite("pressed_excuses", "gate", ["--verbose", "--without", "phone,site,weight"], pairs_of(PRESSED_EXCUSES) | DEAD_BUTTON, no_details)
