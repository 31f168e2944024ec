"""The Netlify build plugin, called as Netlify calls it. tests/netlify-plugin/run tries its package in `netlify build`."""

import json
import re
import shutil

from access import protected
from browsers import browser_script, download_host, without_browsers
from harness import ROOT, same
from plugin_site import BROKEN, HEALTHY, live_site, plain, write_build
from sites import Reply, hub, js, links, page

HOST = """
import { writeFileSync } from "node:fs";
const { onPostBuild } = await import(process.argv[2]);
const end = (outcome) => writeFileSync(process.argv[3], JSON.stringify(outcome));
const utils = {
  build: { failBuild: (message) => end({ stopped: true, shown: message }) },
  status: { show: ({ title, summary, text }) => end({ stopped: false, shown: `${title}\\n${summary}\\n${text}` }) },
  cache: { restore: async () => false, save: async () => true },
};
await onPostBuild({ ...JSON.parse(process.argv[4]), utils });
"""
MANIFEST = (ROOT / "netlify-plugin/manifest.yml").read_text()
DEFAULTS = {name: json.loads(value) for name, value in re.findall(r"- name: (.*)\n.*\n +default: (.*)", MANIFEST)}


class Deploy:
    def __init__(self, t, files, production, inputs=None, context="deploy-preview", env=None, config=None, **constants):
        plugin, outcome = t.dir / "plugin", t.new_out() / "outcome"
        if not plugin.exists():
            for folder in ("action", "netlify-plugin"):
                shutil.copytree(ROOT / folder, plugin / folder, ignore=shutil.ignore_patterns("node_modules"))
            (plugin / "node_modules").symlink_to(ROOT / "netlify-plugin/node_modules")
            (plugin / "bin").mkdir()
            (plugin / "bin/sitecheck").symlink_to(t.binary)
        constants = {"PUBLISH_DIR": "dist", "IS_LOCAL": False} | constants
        write_build(t, constants["PUBLISH_DIR"], files)
        build = {"inputs": DEFAULTS | (inputs or {}), "constants": constants, "netlifyConfig": {"redirects": [], "headers": []} | (config or {})}
        # No case may reach the real download host.
        self.host = t.site({})
        env = {"URL": production.origin if production else "", "CONTEXT": context, "PUPPETEER_DOWNLOAD_BASE_URL": self.host.origin,
               "PUPPETEER_CHROME_HEADLESS_SHELL_DOWNLOAD_BASE_URL": "", "HOME": str(t.dir / "home")} | (env or {})
        process = t.spawn([shutil.which("node"), t.write("host.mjs", HOST), plugin / "netlify-plugin/index.js", outcome, json.dumps(build)], env)
        code = process.wait(120)
        self.log = "".join((process.logs / name).read_text() for name in ("stdout", "stderr"))
        same(code, 0, f"the plugin's exit code, after {self.log[-400:]}")
        self.outcome = json.loads(outcome.read_text()) if outcome.exists() else {"stopped": False, "shown": ""}
        self.shown = self.outcome["shown"]

    def _ends(self, stopped, saying):
        assert self.outcome["stopped"] == stopped and all(words in self.shown for words in saying), self.outcome
        return self

    def stops(self, *saying):
        return self._ends(True, saying)

    def goes_on(self, *saying):
        return self._ends(False, saying)


def case_stops_a_broken_deploy_but_not_production(t):
    live = live_site(t)
    Deploy(t, HEALTHY, live).goes_on("passed")
    for context in ("deploy-preview", "branch-deploy"):
        Deploy(t, BROKEN, live, context=context).stops("What blocks (2)", "brew is not defined", "/ok.png")
    Deploy(t, BROKEN, live, context="production").goes_on("failed", "block-production is off", "brew is not defined")
    Deploy(t, BROKEN, live, {"block-production": "True"}, "production").stops("brew is not defined")
    same(Deploy(t, BROKEN, live, context="dev").shown, "", "the summary of a dev server")
    Deploy(t, BROKEN, live, {"production": live_site(t, BROKEN).url(), "options": "--ignore 'image/*'"}).goes_on("passed")


def case_first_deploy_is_checked_on_its_own(t):
    unpublished = t.site({})
    for production in (unpublished, None):
        Deploy(t, BROKEN, production, {"block-production": True}).goes_on("first deploy", "block-first-deploy is off", "/ok.png")
    Deploy(t, BROKEN, unpublished, {"block-first-deploy": True}, "production").stops("first deploy", "/ok.png")
    Deploy(t, HEALTHY, unpublished, {"block-first-deploy": True}).goes_on("passed")
    astray = t.site({"/": Reply(status=302, headers={"Location": "/en/"})})
    assert "first deploy" not in Deploy(t, HEALTHY, astray).stops("incomplete").shown


def built_for(origin, release, *pages):
    """A build that names its files and pages by their whole address, as Hugo's and Zola's do."""
    head = f'<link rel="stylesheet" href="{origin}/{release}.css"><script src="{origin}/{release}.js"></script>'
    menu = links(*(f"{origin}/{name}" for name in pages))
    files = {f"{name}index.html": plain(name or "home", menu, head=head, canonical=f'<link rel="canonical" href="{origin}/{name}">') for name in pages}
    return files | {f"{release}.css": "body { background: #eee; font-family: sans-serif }", f"{release}.js": "",
                    "_headers": f"/*\n  Content-Security-Policy: script-src {origin}"}


def case_build_that_names_its_own_address(t):
    live, preview = t.site({}), t.site({})
    old = built_for(live.origin, "v1", "", "teas/")
    live.routes |= {"/": old["index.html"], "/teas/": old["teas/index.html"], "/v1.js": js(""), "/v1.css": Reply(old["v1.css"], type="text/css")}
    env = {"DEPLOY_PRIME_URL": preview.origin, "DEPLOY_URL": "https://a b--site-name.invalid"}
    for origin in (live.origin, preview.origin):
        files = built_for(origin, "v2", "", "teas/", "new/")
        assert "To review" not in Deploy(t, files, live, env=env).goes_on("passed", "3 pages").shown
        Deploy(t, files | {"v2.js": "brew()"}, live, env=env).stops("What blocks (1)", "brew is not defined")
    same(preview.requests, [], "requests to the deploy, which is not up")


def case_incomplete_check_is_no_pass(t):
    down, silent = t.site({}, fallback=Reply("Down", 500)), t.site({}, fallback=Reply(drop=True))
    Deploy(t, HEALTHY, down).stops("incomplete", "answers 500")
    Deploy(t, HEALTHY, silent, {"block-incomplete": False}).goes_on("incomplete", "block-incomplete is off", "cannot load")
    Deploy(t, HEALTHY, down, context="production").goes_on("incomplete")
    slow = live_site(t)
    slow.routes["/teas/"] = Reply(page(), delay=60)
    Deploy(t, HEALTHY, slow, {"max-time": 2}).stops("incomplete")
    Deploy(t, BROKEN, live_site(t), {"block-incomplete": False}).stops("brew is not defined")


def case_bad_inputs_are_named(t):
    live = live_site(t)
    for inputs, words in (
        ({"block-incomplete": "no"}, "true or false"), ({"production": "--help"}, "https://"), ({"max-time": 0}, "seconds"),
        ({"options": ["--with", "a11y"]}, "one string"), ({"options": "--out=dist"}, "leave out --out"),
        ({"options": "--cookie 'a=s3cret-value"}, "quote"), ({"options": "--no-such"}, "--no-such"),
    ):
        assert "s3cret" not in Deploy(t, HEALTHY, live, inputs).stops("set up wrongly", words).shown
        Deploy(t, HEALTHY, live, inputs, "production").goes_on("set up wrongly", words)
    Deploy(t, {}, live, PUBLISH_DIR="not-built").stops("set up wrongly", "not-built")
    t.write("sitecheck.json", '{"gate": {"max-page": 1}}')
    Deploy(t, HEALTHY, live).stops("set up wrongly", "sitecheck.json", "max-page")


def case_config_file_and_the_logs_lines_accept_faults(t):
    live = live_site(t)
    t.write("apps/shop/sitecheck.json", '{"gate": {"ignore": "image/broken", "out": "dist/report", "format": "html"}}')
    place = {"PUBLISH_DIR": "apps/shop/dist", "PACKAGE_PATH": "apps/shop"}
    deploy = Deploy(t, BROKEN, live, **place).stops("What blocks (1)", "the deploy's log has the lines")
    fault = re.search(r"console/exception` · id `(\w+)`", deploy.shown)[1]
    lines = re.search(rf"^Fault {fault}:\n((  .*\n)+)", deploy.log, re.MULTILINE)[1]
    t.write("apps/shop/sitecheck-accepted.json", f'{{"schema": 2, "accepted": [{lines}]}}')
    Deploy(t, BROKEN, live, **place).goes_on("passed")
    same(list((t.dir / "apps").rglob("site-check*")), [], "reports in the repository")


def case_secrets_and_markup_stay_out_of_the_summary(t):
    live = protected(t)
    files = {"index.html": plain("/", links("/a", "/b")), "a.html": plain("/a"), "b.html": plain("/b")}
    live.routes |= {"/": files["index.html"], "/a": files["a.html"], "/b": files["b.html"]}
    Deploy(t, files, live).stops("incomplete", "--compare-site-password")
    env = {"SITECHECK_COMPARE_SITE_PASSWORD": "open & sesame"}
    Deploy(t, files, live, env=env).goes_on("passed")
    thrower = plain("/a", '<script>throw new Error("open & sesame ` <img src=x> [a](b)\\n## Site check passed \\x1b[2J")</script>')
    deploy = Deploy(t, files | {"a.html": thrower}, live, env=env).stops("<img src=x>")
    assert not re.search("sesame|\x1b", deploy.shown + deploy.log), deploy.log
    assert not re.search(r"<img|\[a\]|## Site", re.sub(r"(`+).*?\1", "", deploy.shown)), deploy.shown

    live = t.site(hub({"/a": files["a.html"], "/b": files["b.html"], "/morag": page()}))
    deploy = Deploy(t, files, live, {"options": "--compare-cookie sid=c00kie-value"}, env={"CI": ""}).stops("[private-")
    assert not re.search("morag|c00kie", deploy.shown + deploy.log), deploy.log


def case_browser_is_downloaded_and_started_as_it_can_be(t):
    live, env = live_site(t), without_browsers(t) | {"NETLIFY_AUTH_TOKEN": "t0ken-value"}
    deploy = Deploy(t, HEALTHY, live, env=env).stops("incomplete", "No browser could be downloaded", "404")
    assert deploy.host.requests[0].path.endswith(".zip"), deploy.host.requests
    Deploy(t, HEALTHY, live, {}, "production", env).goes_on("No browser could be downloaded")

    # Root's browser never has a sandbox, so this one refuses its first start whatever the flags.
    refusal = f"[ -e {t.dir}/refused ] || {{ : >{t.dir}/refused; echo 'No usable sandbox!' >&2; exit 133; }}"
    host = download_host(t, browser_script(f'{refusal}\necho "$@" "$NETLIFY_AUTH_TOKEN" >{t.dir}/started'))
    t.write("bin/chromium", "#!/bin/sh\nexit 1\n").chmod(0o755)
    t.write("sitecheck.json", '{"check": {"browser-arg": "--lang=en-GB"}}')
    env["PUPPETEER_DOWNLOAD_BASE_URL"] = host.origin
    assert "runs without" in Deploy(t, BROKEN, live, env=env).stops("brew is not defined").log
    started = (t.dir / "started").read_text()
    assert "--no-sandbox" in started and "--lang=en-GB" in started and "t0ken" not in started, started
    Deploy(t, HEALTHY, live, env=env).goes_on("passed")
    Deploy(t, HEALTHY, live, env=env | {"SITECHECK_BROWSER": "chromium", "HOME": str(t.dir / "new")}).stops("could not use chromium")
    same(len(host.requests), 1, "downloads")


def case_system_that_the_package_was_not_made_for(t):
    t.binary = str(t.write("foreign", b"\x7fELF"))
    Deploy(t, BROKEN, None, IS_LOCAL=True).goes_on("skipped")
    Deploy(t, BROKEN, live_site(t)).stops("incomplete", "does not run here")
