"""The files that --storage-state takes."""

import json

from harness import ROOT, same
from sites import OTHER_HOST, data, page, scripted

PLAYWRIGHT_STATE = ROOT / "fixtures/inputs/v1/storage-state-indexeddb.json"


def case_cookies_txt(t):
    site = t.site({"/": scripted("document.title = 'Sees ' + document.cookie")})
    lines = "\ufeff# Netscape HTTP Cookie File", "#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\tabc", "127.0.0.1\tFALSE\t/\tFALSE\t\ttheme\tdark", ""
    r = t.check(site.url(), "--storage-state", t.write("cookies.txt", "\r\n".join(lines))).exits(0)
    same(sorted(site.hits("/")[-1].headers["cookie"].split("; ")), ["sid=abc", "theme=dark"], "cookies")
    same(r.page("/")["title"], "Sees theme=dark", "title")


def case_indexed_db(t):
    site = t.site({"/": scripted("""const done = request => new Promise(end => request.onsuccess = () => end(request.result));
        done(indexedDB.open('auth')).then(async db => {
            const store = name => db.transaction(name).objectStore(name);
            const user = await done(store('users').index('byName').get(['Morag', 'Sinclair']));
            const [odd, old] = await done(store('odd').getAll(IDBKeyRange.bound(new Date(0), new Date(1))));
            document.title = [db.version, user.d, +odd.since, odd.key, odd.big * 2n, odd.map.get('a') === odd.shared, odd.shared.n,
                              odd.set.has(null), 'none' in odd, old.list[0] === old.again, +old.again.at].join(' ');
        })""")})
    state = json.loads(PLAYWRIGHT_STATE.read_text())
    state["origins"][0]["origin"] = site.origin
    inner = {"o": [{"k": "at", "v": {"d": "1970-01-01T00:00:00.005Z"}}], "id": 3}
    as_older_versions_write = {"o": [{"k": "list", "v": {"a": [inner], "id": 2}}, {"k": "again", "v": {"ref": 3}}], "id": 1}
    state["origins"][0]["indexedDB"][0]["stores"][0]["records"].append({"keyEncoded": {"d": "1970-01-01T00:00:00.001Z"}, "valueEncoded": as_older_versions_write})
    r = t.check(site.url(), "--storage-state", t.write("state.json", json.dumps(state))).exits(0)
    same(r.page("/")["title"], "3 a,1 86400000 1,2 14 true NaN true true true 5", "what the page read")


def case_partitioned_cookies(t):
    chat = t.site({"/": page()}, host=OTHER_HOST)
    site = t.site({"/": page(f'<iframe title="Chat" src="{chat.url()}"></iframe><a href="/data.json">Data</a>'), "/data.json": data({})})

    def cookie(name, host, top):
        return {"name": name, "value": "1", "domain": host, "path": "/", "secure": True, "sameSite": "None", "partitionKey": top}

    cookies = [cookie("here", OTHER_HOST, "http://127.0.0.1"), cookie("elsewhere", OTHER_HOST, "https://shop.example"),
               cookie("own", "127.0.0.1", "http://127.0.0.1"), cookie("embedded", "127.0.0.1", "https://shop.example")]
    t.check(site.url(), "--storage-state", t.write("state.json", json.dumps({"cookies": cookies}))).exits(0)
    same({r.headers.get("cookie") for r in chat.hits("/")}, {"here=1"}, "the frame's cookies")
    same({r.headers.get("cookie") for r in site.hits("/") + site.hits("/data.json")}, {"own=1"}, "the site's cookies")
