"""Real manuals, for timing."""
import json
import shutil
from pathlib import Path

from packages import cached, installed, package, run
from patches import swap

VITEPRESS_DATES = {"1.5.0": "2024-11-06", "1.6.4": "2025-08-07"}
Edit = tuple[str, str, str]  # A file, a text in it, and what replaces that.


def apply(edit: Edit | None, folder: Path) -> None:
    if edit:
        (folder / edit[0]).write_text(swap((folder / edit[0]).read_text(), *edit[1:]))


def fastify(version: str, edit: Edit | None = None) -> Path:
    """Fastify's manual, built by that version of VitePress."""
    project = installed(f"vitepress-{version}", {"vitepress": version}, VITEPRESS_DATES[version])

    def make(folder: Path) -> None:
        docs = shutil.copytree(package("fastify@5.2.1") / "docs", folder / "docs")
        apply(edit, docs)
        sidebar = [{"text": part, "items": [{"text": page.stem, "link": f"/{part}/{page.stem}"}
                                            for page in sorted((docs / part).glob("*.md"))]}
                   for part in ("Guides", "Reference")]
        settings = {"title": "Manual", "srcDir": "docs", "ignoreDeadLinks": True, "themeConfig": {"sidebar": sidebar}}
        (folder / ".vitepress").mkdir()
        (folder / ".vitepress/config.mjs").write_text(f"export default {json.dumps(settings)}")
        (folder / "node_modules").symlink_to(project / "node_modules")
        run(["node", project / "node_modules/vitepress/bin/vitepress.js", "build"], folder)
    return cached("manual", (version, edit), make) / ".vitepress/dist"


def debian(name: str, path: str, edit: Edit | None = None, needs: tuple[str, ...] = ()) -> Path:
    """A folder of one of Debian's packages. Its links lead into the packages that it `needs`."""
    def make(folder: Path) -> None:
        run(["apt-get", "download", name, *needs], folder)
        for archive in folder.glob("*.deb"):
            run(["dpkg-deb", "-x", archive, "root"], folder)
        site = shutil.copytree(folder / "root" / path, folder / "site", ignore=lambda where, names: [
            each for each in names if not Path(where, each).exists()])
        apply(edit, site)
    return cached(name, (path, edit, needs), make) / "site"
