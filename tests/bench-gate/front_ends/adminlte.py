"""AdminLTE's own pages: Bootstrap 4, jQuery, DataTables and Chart.js."""
import json
import re
import shutil

from case import BROKEN, HARMLESS, REMOVAL, Case
from packages import installed, package, run
from patches import between
from serving import Site

RELEASE_DATES = {"3.1.0": "2021-03-23", "3.2.0": "2022-02-09"}
HOME, TABLE, FORM = "/index.html", "/pages/tables/data.html", "/pages/forms/validation.html"
CHARTS, MAIL, TOP_NAV = "/pages/charts/chartjs.html", "/pages/mailbox/mailbox.html", "/pages/layout/top-nav.html"
MODALS = "/pages/UI/modals.html"


def lte(version: str = "3.2.0") -> Site:
    source = package(f"admin-lte@{version}")
    wanted = json.loads((source / "package.json").read_text())["dependencies"]
    project = installed(f"lte-{version}", wanted, RELEASE_DATES[version])
    if not (project / "plugins").exists():  # AdminLTE's own script copies them out of node_modules.
        shutil.copytree(source / "build/npm", project / "publish", dirs_exist_ok=True)
        run(["node", "publish/Publish.js"], project)
    return (Site(source).mount("/plugins/", project / "plugins")
            .mount("/cdn/ionicons/", package("ionicons@2.0.1"))
            .mount("/cdn/font/", package("@fontsource/source-sans-pro@5.0.8"))
            .edit("*.html", re.compile(r'https://[^"]*/ionicons/2\.0\.1/'), "/cdn/ionicons/")
            .edit("*.html", re.compile(r'https://fonts\.[^"]*'), "/cdn/font/latin.css")
            .edit("*.html", re.compile(r'<script src="[^"]*demo\.js"></script>'), ""))  # Its authors say to drop this.


CASES = [
    Case(HARMLESS, "lte-minor", "AdminLTE 3.1.0 to 3.2.0", [HOME, TABLE, FORM], lambda: lte("3.1.0"), lte),
    Case(HARMLESS, "lte-libraries", "jQuery 3.6.0 to 3.7.1, Bootstrap 4.6.1 to 4.6.2", [TABLE, MODALS], lte,
         lambda: lte().mount("/plugins/jquery/", package("jquery@3.7.1") / "dist")
         .mount("/plugins/bootstrap/", package("bootstrap@4.6.2") / "dist")),
    Case(REMOVAL, "lte-chat-removed", "the chat card and the messages menu are removed on purpose", [HOME, FORM], lte,
         lambda: lte().edit(HOME, between("<!-- DIRECT CHAT -->", "<!-- TO DO List -->"), "")
         .edit("*.html", between("<!-- Messages Dropdown Menu -->", "<!-- Notifications Dropdown Menu -->"), "")),

    Case(BROKEN, "lte-bootstrap-5", "Bootstrap's script 4 to 5: no menu or dialog opens", [MODALS, FORM], lte,
         lambda: lte().mount("/plugins/bootstrap/", package("bootstrap@5.3.3") / "dist")),
    Case(BROKEN, "lte-jquery-4", "jQuery 3 to 4: plugins call what it removed", [HOME, FORM], lte,
         lambda: lte().mount("/plugins/jquery/", package("jquery@4.0.0") / "dist")),
    Case(BROKEN, "lte-form-unvalidated", "an empty form is accepted", [FORM, TABLE], lte,
         lambda: lte().edit(FORM, "rules: {", "rule: {")),
    Case(BROKEN, "lte-toggle-dead", "the inbox's select-all selects nothing", [MAIL, FORM], lte,
         lambda: lte().edit(MAIL, "table-responsive mailbox-messages", "table-responsive message-list")),
    Case(BROKEN, "lte-hover-menu", "a submenu no longer opens on hover", [TOP_NAV, FORM], lte,
         lambda: lte().edit(TOP_NAV, "dropdown-submenu dropdown-hover", "dropdown-submenu")),
    Case(BROKEN, "lte-icons-lost", "the icon fonts are not deployed", [FORM, MAIL], lte,
         lambda: lte().mount("/plugins/fontawesome-free/webfonts/", None)),
    Case(BROKEN, "lte-charts-empty", "the charts have no data", [CHARTS, FORM], lte,
         lambda: lte().edit(CHARTS, re.compile(r"data *(: \[\d)"), r"values\1")),
    Case(BROKEN, "lte-layout-overlap", "the content slides under the sidebar", [TABLE, FORM], lte,
         lambda: lte().style(".content-wrapper{margin-left:0!important}")),
]
