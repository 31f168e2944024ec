"""Machines whose browsers are not where this one has them."""

import io
import os
import shlex
import shutil
import zipfile

from sites import Reply


def browser_script(before=""):
    """A script that runs `before`, and then this machine's browser, whatever its own PATH is."""
    real = shutil.which("chromium-headless-shell") or shutil.which("google-chrome") or shutil.which("chromium")
    return f'#!/bin/sh\n{before}\nPATH={shlex.quote(os.environ["PATH"])} exec {real} "$@"\n'


def without_browsers(t):
    """An environment in which the only browsers are those that the case puts in bin/ and home/."""
    names = ("XDG_CACHE_HOME", "PLAYWRIGHT_BROWSERS_PATH", "PUPPETEER_CACHE_DIR", "PUPPETEER_EXECUTABLE_PATH", "SITECHECK_BROWSER")
    return dict.fromkeys(names, "") | {"PATH": str(t.dir / "bin"), "HOME": str(t.dir / "home")}


def download_host(t, script):
    """Answers for any version and platform with an archive like Chrome for Testing's, whose program is `script`."""

    def archive(request):
        entry = zipfile.ZipInfo(request.path.rpartition("/")[2].removesuffix(".zip") + "/chrome-headless-shell")
        entry.external_attr = 0o100755 << 16
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as file:
            file.writestr(entry, script)
        return Reply(buffer.getvalue(), type="application/zip")

    return t.site({}, fallback=archive)
