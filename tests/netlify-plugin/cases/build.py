"""The plugin's package, added to a site as docs/netlify-plugin.md says, in Netlify's own build."""

import os
import pwd
import shutil
import subprocess

from browsers import browser_script, download_host
from harness import same
from plugin_site import BROKEN, HEALTHY, live_site, plain, write_build
from sites import links, prose

TOML = '[build]\ncommand = "echo built"\npublish = "{publish}"\n\n[[plugins]]\npackage = "netlify-plugin-sitecheck"\n{more}'
# As in a container without user namespaces.
NO_SANDBOX = 'case "$*" in *--no-sandbox*) ;; *) echo "No usable sandbox!" >&2; exit 133 ;; esac'


class Project:
    """A site on a machine that has Node and a shell, and no browser. Its user is not root."""

    def __init__(self, t, publish="dist"):
        self.t, self.publish, self.folder = t, publish, t.dir / "site"
        self.downloads = download_host(t, browser_script(f"{NO_SANDBOX}\necho $(/usr/bin/id -u) >{t.dir}/browser-user"))
        (t.dir / "bin").mkdir()
        for name in ("node", "npm", "netlify", "sh", "bash", "env"):
            (t.dir / "bin" / name).symlink_to(shutil.which(name))
        t.write("site/package.json", "{}")
        package = os.path.basename(shutil.copy(os.environ["PLUGIN_PACKAGE"], self.folder))
        self.run("npm", "install", "--offline", "--save-dev", f"./{package}").check_returncode()

    def run(self, *command, **variables):
        user = pwd.getpwuid(os.geteuid()) if os.geteuid() else pwd.getpwnam("nobody")
        subprocess.run(["chown", "-R", str(user.pw_uid), self.t.dir], check=True)
        env = {name: os.environ[name] for name in ("NODE_OPTIONS", "NETLIFY_TELEMETRY_DISABLED", "NO_UPDATE_NOTIFIER")}
        env |= {"PATH": str(self.t.dir / "bin"), "HOME": str(self.t.dir / "home"), "TMPDIR": str(self.t.tmp), "CI": "true",
                "PUPPETEER_DOWNLOAD_BASE_URL": self.downloads.origin}
        account = {} if os.geteuid() else {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
        return subprocess.run(command, cwd=self.folder, env=env | variables, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, text=True, timeout=180, **account)

    def build(self, files, production, code, *saying, context="deploy-preview", more="", toml=None):
        write_build(self.t, f"site/{self.publish}", files)
        self.t.write("site/netlify.toml", toml or TOML.format(publish=self.publish, more=more))
        result = self.run("netlify", "build", "--offline", "--context", context, URL=production.origin)
        # What Netlify itself prints of the plugin's error or status.
        shown = result.stdout.partition("Error message" if code else "Summary")[2]
        assert result.returncode == code and all(words in shown for words in saying), f"exit {result.returncode}: {result.stdout}"
        return result.stdout


def case_stops_a_broken_deploy_and_lets_a_healthy_one_through(t):
    project, live = Project(t), live_site(t)
    project.build(HEALTHY, live, 0, "Site check passed")
    project.build(BROKEN, live, 2, "the deploy is stopped", "brew is not defined", "/ok.png")
    assert int((t.dir / "browser-user").read_text()) != 0, "the browser ran as root"
    same(project.run("node_modules/.bin/sitecheck", "--version").returncode, 0, "the package's own command")


def case_production_and_first_deploys_go_on(t):
    project, live, unpublished = Project(t), live_site(t), t.site({})
    project.build(BROKEN, live, 0, "Site check failed", "brew is not defined", context="production")
    project.build(BROKEN, live, 2, "brew is not defined", context="production", more="[plugins.inputs]\nblock-production = true")
    project.build(BROKEN, unpublished, 0, "first deploy", "/ok.png")
    project.build(BROKEN, unpublished, 2, "first deploy", "/ok.png", more="[plugins.inputs]\nblock-first-deploy = true")


RULES = """
[[plugins]]
package = "./adds-a-rule"

[[plugins]]
package = "netlify-plugin-sitecheck"

[[headers]]
for = "/*"
values = {{ Content-Security-Policy = "script-src {scripts}" }}
"""
REWRITE = '[[redirects]]\nfrom = "/shop"\nto = "/teas/index.html"\nstatus = 200\n'
PLUGIN = 'exports.onBuild = ({ netlifyConfig }) => { netlifyConfig.redirects.push({ from: "/sale", to: "/teas/index.html", status: 200 }); };'
FUNCTION = 'export default () => new Response("Basket");\nexport const config = { path: "/basket" };'


def case_folder_is_served_by_all_the_rules_of_the_build(t):
    """With no `publish` in netlify.toml, sitecheck alone would not know that the file is this folder's."""
    project = Project(t)
    files = HEALTHY | {"index.html": plain("home", links("/teas/", "/shop", "/sale", "/basket") + f"<script>document.write('{prose('offers', 6)}')</script>")}
    live = live_site(t, files)
    live.routes |= {"/shop": files["teas/index.html"], "/sale": files["teas/index.html"], "/basket": plain("basket")}
    t.write("site/adds-a-rule/manifest.yml", "name: adds-a-rule")
    t.write("site/adds-a-rule/index.js", PLUGIN + '\nexports.onPreBuild = ({ netlifyConfig }) => { netlifyConfig.build.publish = "dist"; };')
    t.write("site/netlify/functions/basket.mjs", FUNCTION)
    project.build(files, live, 0, "passed", "What needs a function was not covered: /basket", toml=RULES.format(scripts="'unsafe-inline'") + REWRITE)
    project.build(files, live, 2, "What blocks (1)", "/shop", toml=RULES.format(scripts="'unsafe-inline'"))
    project.build(files, live, 2, "Content Security Policy", toml=RULES.format(scripts="'self'") + REWRITE)


def case_browser_is_downloaded_once_and_nothing_of_ours_is_published(t):
    project, live = Project(t, publish="."), live_site(t)
    assert "Downloading" in project.build(HEALTHY, live, 0, "passed")
    shutil.rmtree(t.dir / "home")  # Each of Netlify's builds has a new machine, and the cache.
    assert "from the cache" in project.build(HEALTHY, live, 0, "passed")
    same(len(project.downloads.requests), 1, "downloads")
    same(list(project.folder.rglob("site-check-*")), [], "reports in the publish folder")
