"""The render that React holds back behind a Suspense fallback, with the real library."""

from harness import ROOT
from sites import hub, js, scripted

MODULES = {
    "react": "react/cjs/react",
    "scheduler": "scheduler/cjs/scheduler",
    "react-dom": "react-dom/cjs/react-dom",
    "react-dom/client": "react-dom/cjs/react-dom-client",
}
# React measures the hold by this clock. Setting it back makes 300 ms a minute, which no run would wait for.
APP = """
    let ahead = 60000; const now = performance.now.bind(performance); performance.now = () => now() + ahead;
    const {createElement: h, lazy, Suspense, useEffect} = require('react');
    const later = view => lazy(() => fetch('/api/ready').then(() => { ahead -= 60000; return {default: view} }));
    const suspended = view => h(Suspense, {fallback: 'One moment'}, h(later(view)));
    const broken = () => h('img', {src: '/nope.png', alt: 'x'});
    const render = tree => require('react-dom/client').createRoot(app).render(tree);"""


def library():
    folder = ROOT / "tests/e2e/node_modules"
    assert folder.exists(), "run scripts/test, which installs React"
    modules = "".join(f"(exports => {{{(folder / f'{file}.production.js').read_text()}}})(modules['{name}'] = {{}});" for name, file in MODULES.items())
    return js(f"const modules = {{}}, require = name => modules[name]; {modules}".encode())


def check(t, apps, *args):
    pages = {path: scripted(APP + source, '<div id="app"></div>', head='<script src="/react.js"></script>') for path, source in apps.items()}
    return t.check(t.site(hub(pages) | {"/react.js": library()}).url(), *args)


def case_held_render_is_let_go(t):
    check(t, {
        "/lazy": "render(suspended(broken))",
        "/nested": "const inner = suspended(broken); render(suspended(() => inner))",
        "/effect": "render(suspended(() => useEffect(() => console.error('The map failed to start'), [])))",
    }).faults({"/lazy": "image/broken", "/nested": "image/broken", "/effect": "console/error"})


def case_held_render_is_committed_once(t):
    view = "() => useEffect(() => { if (++commits > 1) console.error('twice'); setTimeout(() => {}, 600) })"
    check(t, {"/once": f"performance.now = now; let commits = 0; render(suspended({view}))"}).faults({})


def case_apps_own_timers_keep_their_delay(t):
    timers = """const began = Date.now();
        const expect = ms => Date.now() - began < ms - 5 && console.error('early');
        for (const ms of [299.5, 700, 60000]) setTimeout(expect.bind(null, ms), ms);"""
    check(t, {"/timers": f"render(suspended(broken)); {timers}"}).faults({"/timers": "image/broken"})


def case_same_result_when_the_hold_is_waited_out(t):
    for option in ((), ("--no-shortcuts",)):
        check(t, {"/lazy": "performance.now = now; render(suspended(broken))"}, *option).faults({"/lazy": "image/broken"})
