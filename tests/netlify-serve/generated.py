"""Makes projects with random redirects and headers, and requests to try on them."""

import json
import random
from pathlib import Path

WORDS = ("a", "b", "en", "docs", "Docs", "x.html")
FILES = ("index.html", "404.html", "a/x.html", "b/x.html", "x.html", "en/a/x.html", "shown.html", "other.html")
HEADER_NAMES = ("X-One", "X-Two", "X-Three")
CONDITIONS = ({"Country": ["us", "ca"]}, {"Country": ["DE"]}, {"Language": ["en"]}, {"language": ["de", "fr"]},
              {"Cookie": ["beta"]}, {"Role": ["admin"]}, {"Country": ["us"], "Language": ["de"]})
BAD_LINES = ("/lonely", "/a b 301", "/a /b soon", "/.netlify/a /b", "/a/* 301", "# /a /b", "")


def path_of(rng: random.Random, prefix: str, words: tuple, least: int = 0) -> str:
    return prefix + "/" + "/".join(rng.choices(words, k=rng.randint(least, 3)))


def redirect_of(rng: random.Random, prefix: str) -> dict:
    source = path_of(rng, prefix, WORDS + (":id", ":slug"))
    source = rng.choice((source, source.rstrip("/") + "/", source.rstrip("/") + "/*", source + "*"))
    status = rng.choice((None, 301, 302, 307, 308, 200, 404, 410))
    rule = {"from": source, "status": status, "force": rng.random() < 0.3}
    rule["to"] = path_of(rng, prefix, WORDS + (":id", ":slug", ":splat", "p-:id"), 1)
    rule["to"] += rng.choice(("", "", "/", "?to=1", "#top"))
    if rule["status"] in (200, 404, 410):
        rule["to"] = prefix + rng.choice(("/shown.html", "/other.html"))
    elif rng.random() < 0.1:
        rule["to"] = "https://other.example" + rule["to"]
    if rng.random() < 0.2:
        rule["query"] = rng.choice(({"id": ":id"}, {"v": "2"}, {"v": ":slug", "id": ":id"}))
    if rng.random() < 0.2:
        rule["conditions"] = rng.choice(CONDITIONS)
    return {key: value for key, value in rule.items() if value}


def redirect_line(rng: random.Random, rule: dict) -> str:
    words = [rule["from"], *(f"{name}={value}" for name, value in rule.get("query", {}).items()), rule["to"]]
    if rule.keys() & {"status", "force", "conditions"}:
        words.append(f"{rule.get('status', 301)}{'!' * rule.get('force', False)}")
    words += [f"{name}={','.join(values)}" for name, values in rule.get("conditions", {}).items()]
    return rng.choice((" ", "\t", "   ")).join(words) + rng.choice(("", "", " # why"))


def toml_value(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml_value(item)}" for key, item in value.items()) + "}"
    return json.dumps(value)


def toml_table(name: str, table: dict) -> list[str]:
    return [f"[[{name}]]", *(f"{key} = {toml_value(value)}" for key, value in table.items())]


def rules_of(rng: random.Random, prefix: str) -> dict[str, list[str]]:
    """The lines of each file."""
    files = {"dist/_redirects": [], "dist/_headers": [], "netlify.toml": []}
    rules = [redirect_of(rng, prefix) for _ in range(12)]
    # Netlify keeps both copies of a rule on a cookie if one is in each file, and we keep the last as for any other.
    for rule in rules + [rule for rule in rng.sample(rules, 3) if "Cookie" not in rule.get("conditions", {})]:
        if rng.random() < 0.5:
            files["dist/_redirects"] += [redirect_line(rng, rule), rng.choice(BAD_LINES)]
        else:
            files["netlify.toml"] += toml_table("redirects", rule)
    for number in range(8):
        path = path_of(rng, prefix, WORDS + (":id", "*", "*", "*.html"))
        names = rng.choices(HEADER_NAMES, k=2)
        if rng.random() < 0.5:
            values = [f"  {name}:{rng.choice((' ', ''))}v{number}: a,b" for name in names]
            files["dist/_headers"] += ["# block", path, *values]
        else:
            values = {name: rng.choice((f" t{number} ", ["a", f"t{number}"], f"\n a,\n t{number}")) for name in names}
            files["netlify.toml"] += toml_table("headers", {"for": path, "values": values})
    return files


def request_of(rng: random.Random, prefix: str) -> dict:
    path = path_of(rng, prefix, WORDS + ("ab",))
    return {"path": path + rng.choice(("", "", "/")) * (not path.endswith(("/", ".html"))),
            "query": rng.choice(("", "", "id=7", "v=2", "id=a+b&v=2")),
            "headers": rng.choice(({}, {}, {"accept-language": "de-AT,en"}, {"cookie": "beta=1"}))}


def write_project(folder: Path, seeds: range, apart: bool) -> list[dict]:
    """Gives the requests. With `apart`, each seed's rules are for a path of their own. Each file holds its name."""
    lines, requests = {"dist/_redirects": [], "dist/_headers": [], "netlify.toml": ['[build]\npublish = "dist"']}, []
    for seed in seeds:
        rng, prefix = random.Random(seed), f"/s{seed}" * apart
        for name, more in rules_of(rng, prefix).items():
            lines[name] += more
        requests += [request_of(rng, prefix) for _ in range(80)]
        for name in FILES:
            lines[f"dist{prefix}/{name}"] = [name]
    for name, text in (lines | {"dist/404.html": ["404.html"]}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes("\n".join(text).replace("\n", "\r\n" if seeds[0] % 2 else "\n").encode())
    return requests
