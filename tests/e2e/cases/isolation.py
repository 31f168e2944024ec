"""A reused tab carries nothing from one page to the next."""

from sites import Reply, data, hub, js, scripted


def case_no_kind_of_storage_reaches_the_next_page(t):
    source = """
        const leak = what => console.error(what + ' leaked');
        if (localStorage.length) leak('localStorage');
        if (sessionStorage.length) leak('sessionStorage');
        if (document.cookie) leak('cookie');
        if (window.name) leak('name');
        const store = () => { localStorage.a = sessionStorage.a = window.name = 1; document.cookie = 'a=1' };
        store(); addEventListener('pagehide', store); setInterval(store, 1);
        const r = indexedDB.open('db'); let fresh; r.onupgradeneeded = () => fresh = true; r.onsuccess = () => fresh || leak('IndexedDB');
        caches.has('c').then(has => has ? leak('cache') : caches.open('c'));
        navigator.serviceWorker.register('/sw.js');"""
    worker = js("oninstall = () => skipWaiting(); onactivate = () => clients.claim(); onfetch = e => e.respondWith(new Response('worker'))")
    site = t.site(hub({f"/p{n}": scripted(source) for n in range(6)} | {"/gone": Reply("no", 404)}) | {"/sw.js": worker})
    t.check(site.url(), "--tabs", 1).faults({"/gone": "status/http-error"})


def case_session_storage_survives_the_pages_own_redirect(t):
    site = t.site(hub({"/deep": Reply(scripted("sessionStorage.route = '/deep'; location.replace('/app')"), 404)}) | {
        "/app": scripted("sessionStorage.route ? history.replaceState(null, '', sessionStorage.route) : console.error('lost')", og_url=""),
    })
    t.check(site.url()).faults({})


def case_page_that_stores_only_later_reaches_no_other(t):
    check = "if (localStorage.length || sessionStorage.length || document.cookie || window.name) console.error('leaked');"
    store = "const store = () => { localStorage.a = sessionStorage.a = window.name = 1; document.cookie = 'a=1' };"
    later = ["addEventListener('pagehide', store)", "onpagehide = store", "document.addEventListener('visibilitychange', store, true)",
             "addEventListener('beforeunload', store)", "onunload = store", "addEventListener('pageswap', store)",
             "setTimeout(store, 1100)", "fetch('/api/set', {headers: {Purpose: 'prefetch'}}).then(store)"]
    pages = {f"/p{n}": Reply(scripted(check + store + way), delay=1.2 * (n > 6)) for n, way in enumerate([*later, ""])}
    site = t.site(hub(pages) | {"/api/set": data({}, delay=0.6, headers={"Set-Cookie": "b=1"})})
    t.check(site.url(), "--tabs", 1).faults({})
