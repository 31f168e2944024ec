"""sitecheck spells a URL as Chromium does, since it matches the browser's URLs against its own as text.

The URLs are only listed from a sitemap and parsed in a blank tab: none of them is requested.
"""

import json
import random
import re
from xml.sax.saxutils import escape

from harness import same
from html_report import browser
from sites import text, urlset, xml

ORIGIN = "http://shop.example"
PRINTABLE = [chr(code) for code in range(0x20, 0x7F)]
SEGMENTS = [".", "..", "...", "%2e", "%2E%2e", ".%2e", "%2e.", "a%2eb", "%2ex", "a", "B", "", "é", "日本", "😀", "%41", "%7e", "%zz",
            "%", "%2f", "%5C", "%00", "%c3%a9", "a b", "a;b=c", "a\tb"]
HOSTS = [
    "Shop.EXAMPLE", "shop.example.", "a_b.example", "-a.example", "a..example", "%73hop.example", "shop%2eexample", "1shop.example",
    "bücher.example", "BÜCHER.example", "bu\u0308cher.example", "b%C3%BCcher.example", "xn--bcher-kva.example", "XN--BCHER-KVA.example",
    "日本語.example", "пример.example", "shop。example", "ｓｈｏｐ.example", "sh\u00adop.example", "straße.example", "ελλάς.example",
    "127.0.0.1", "127.1", "127.0.1", "0x7f.1", "0X7F000001", "0177.0.0.1", "2130706433", "127.0.0.1.", "127.0.0.256", "127.0.0.1.1",
    "127.0.0.08", "4294967296", "shop.1", "shop.0x1f", "127.0.0.1.example", "127.0x.0.1",
    "[::1]", "[0:0:0:0:0:0:0:1]", "[::0001]", "[2001:DB8::A]", "[2001:db8:0:0:1:0:0:1]", "[2001:db8:0:1:1:1:1:1]", "[2001:db8::]",
    "[::ffff:127.0.0.1]", "[::ffff:7f00:1]", "[::127.0.0.1]", "[::1", "[::g]", "[1:2]", "[]", "[::1]x",
    "shop.example:80", "shop.example:443", "shop.example:0080", "shop.example:", "shop.example:0", "shop.example:65535",
    "shop.example:65536", "shop.example:-1", "shop.example:+80", "shop.example:8a", "shop.example:80:80", "[::1]:80", "[::1]:8080",
]


def awkward_urls():
    """Each has its own number, which no spelling changes."""
    rng = random.Random(1)
    shapes = [ORIGIN + shape.replace("X", c) for c in PRINTABLE + ["é", "😀"] for shape in ("/aXb?NUMBER", "/NUMBER?aXb", "/NUMBER#aXb")]
    shapes += [f"{scheme}://{host}/NUMBER" for host in HOSTS for scheme in ("http", "HTTPS")]
    shapes += [f"{ORIGIN}{''.join(rng.choice('///' + chr(92)) + s for s in rng.choices(SEGMENTS, k=rng.randint(1, 6)))}?NUMBER" for _ in range(300)]
    shapes += [ORIGIN + end for end in ("?NUMBER", "#NUMBER", "/NUMBER?", "/NUMBER#", "/NUMBER?#", "\\NUMBER")]
    return [shape.replace("NUMBER", f"no{n}n") for n, shape in enumerate(shapes)]


def case_agrees_with_chromium(t):
    urls = awkward_urls()
    with browser(t) as tab:
        wanted = tab.value(f"{json.dumps(urls)}.map(url => URL.canParse(url) ? new URL(url).href : null)")
    site = t.site({"/robots.txt": text("Sitemap: /sitemap.xml"), "/sitemap.xml": xml(urlset(*map(escape, urls)))})
    listed = {int(re.search(r"no(\d+)n", entry["url"])[1]): entry["url"] for entry in t.sitemap(site.url()).exits(0).inventory["urls"]}
    same([(url, listed.get(n), wanted[n]) for n, url in enumerate(urls) if listed.get(n) != wanted[n]], [], "(URL, ours, Chromium's)")
