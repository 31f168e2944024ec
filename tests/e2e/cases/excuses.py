"""An accepted entry or a baseline excuses what was seen, and no more."""

from harness import same
from sites import page, prose


def gate(t, preview, production, *args):
    return t.gate(t.site({"/": preview}).url(), t.site({"/": production}).url(), "--without", "press,a11y,site", "--format", "json", *args)


def accept(t, result):
    t.run("accept", result.exits(1).out, "--all").exits(0)


def case_hidden_button_excuses_no_other(t):
    def buttons(first="", second="", above=""):
        return page(f'{above}<p><button class="{first}">Buy</button></p><div><button class="{second}">Buy</button></div>',
                    "<style>.off{display:none}</style>")

    first = gate(t, buttons("off"), buttons())
    accept(t, first)
    gate(t, buttons("off", above=prose("New")), buttons()).exits(0)
    assert "accepted for other elements" in gate(t, buttons("off", "off"), buttons("off")).exits(1).said
    (t.dir / "sitecheck-accepted.json").unlink()
    gate(t, buttons("off", "off"), buttons(), "--baseline", first.out / "site-check-report.json").exits(1)


def case_hidden_at_one_width_is_new_at_the_other(t):
    def offer(style):
        return page("<p><button>Summer offer</button></p>", f"<style>{style}</style>")

    accept(t, gate(t, offer("@media (min-width:600px){button{display:none}}"), offer("")))
    gate(t, offer("button{display:none}"), offer("")).exits(1)


def case_lost_form_excuses_no_other(t):
    news, pay = (page(f'<form action="/"><label>Email <input name="x"></label><button>{verb}</button></form>') for verb in ("Join", "Pay"))
    accept(t, gate(t, page(), news))
    gate(t, page(), news).exits(0)
    gate(t, page(), pay).exits(1)


def case_lost_section_excuses_no_other_with_its_heading(t):
    def care(text):
        return page(prose("Shared", 9) + f"<h2>Care</h2><p>{text}</p>" * bool(text))

    pots = "Rinse the pot with hot water after each use, and let it dry with its lid off."
    accept(t, gate(t, care(""), care(pots)))
    gate(t, care(""), care(pots + " Use no soap.")).exits(0)
    gate(t, care(""), care("Keep the leaves in a closed tin, away from light and from strong smells.")).exits(1)


def case_overflow_excuses_no_far_larger_one(t):
    def wide(width):
        return gate(t, page(f'<div class="t" style="width:{width}px">Wide</div>'), page('<div class="t">Wide</div>'))

    accept(t, wide(400))
    wide(410).exits(0)
    wide(1200).exits(1)


def case_two_accepts_at_once(t):
    r = t.check(t.site({"/": page('<img src="/a.png" alt="a"><img src="/b.png" alt="b">')}).url(), "--format", "json").exits(1)
    ids, file = [f["id"] for f in r.findings("image/broken")], t.dir / "new" / "accepted.json"
    for _ in range(20):
        same([p.wait(30) for p in [t.start("accept", r.out, one, "--accepted", file) for one in ids]], [0, 0], "exit codes")
        same([one for one in ids if one not in file.read_text()], [], "ids that were lost")
        file.unlink()
        file.parent.rmdir()
