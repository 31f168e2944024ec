"""Writes a back office of 24 routes, for Vite with React Router or for Next.js's app router."""
import shutil
from pathlib import Path

NAMES = ("orders customers invoices products suppliers refunds coupons reviews shipments warehouses taxes reports "
         "staff roles tickets campaigns banners articles categories brands payments returns bundles").split()

STYLES = """body { margin: 0; font: 16px/1.5 system-ui, sans-serif; color: #222; }
nav { display: flex; flex-wrap: wrap; gap: 12px; padding: 16px; background: #eef2f7; }
main { max-width: 720px; margin: 0 auto; padding: 16px; }
table { width: 100%; border-collapse: collapse; }
td, th { padding: 6px; border-bottom: 1px solid #ccd; text-align: left; }
button { padding: 8px 14px; }
"""

TABLE = """"use client";
import { useState } from "react";

export default function Table({ rows }) {
  const [isReversed, setReversed] = useState(false);
  return (
    <table>
      <thead>
        <tr><th><button onClick={() => setReversed(!isReversed)}>Sort by name</button></th><th>Total</th></tr>
      </thead>
      <tbody>
        {(isReversed ? rows.toReversed() : rows).map((row) => (
          <tr key={row.name}><td>{row.name}</td><td>{row.total}</td></tr>
        ))}
      </tbody>
    </table>
  );
}
"""

HELP = """"use client";
import { useState } from "react";

export default function Help() {
  const [isOpen, setOpen] = useState(false);
  return (
    <aside>
      <button onClick={() => setOpen(!isOpen)}>How NAME work</button>
      {isOpen && <p>All NAME of the last thirty days are listed, and older ones are in the archive.</p>}
    </aside>
  );
}
"""

PAGE = """import Table from "../../components/Table.jsx";
import Help from "./Help.jsx";

const rows = ["Ash", "Birch", "Cedar", "Douglas", "Elm"]
  .map((name, i) => ({ name: `${name} NAME`, total: 10 * i + 7 }));

export default function Page() {
  return (
    <>
      <h1>TITLE</h1>
      <p>This page lists the shop's NAME, with the total of each, so that the staff can find the one they need.</p>
      <Table rows={rows} />
      <Help />
      <form role="search"><label>Find NAME <input name="q" /></label><button>Find</button></form>
    </>
  );
}
"""

HOME = """export default function Page() {
  return <><h1>Back office</h1><p>Choose a part of the shop from the menu. Each page lists its latest records.</p></>;
}
"""

NAV = """IMPORT

const names = NAMES;

export default function Nav() {
  return <nav><Link TO="/">Home</Link>{names.map((name) => <Link key={name} TO={`/${name}`}>{name}</Link>)}</nav>;
}
"""

VITE = {
    "index.html": """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Back office</title></head>
<body><div id="root"></div><script type="module" src="/src/main.jsx"></script></body></html>
""",
    "vite.config.mjs": """import react from "@vitejs/plugin-react";

export default { plugins: [react()], cacheDir: ".vite/node_modules" };
""",
    "src/main.jsx": """import { lazy, Suspense } from "react";
import { createRoot } from "react-dom/client";
import { BrowserRouter, Route, Routes } from "react-router";
import Nav from "./components/Nav.jsx";
import "./styles.css";

const routes = Object.entries(import.meta.glob("./app/**/page.jsx")).map(([file, load]) => {
  const Page = lazy(load);
  return <Route key={file} path={file.slice("./app".length, -"page.jsx".length)} element={<Page />} />;
});

createRoot(document.getElementById("root")).render(
  <BrowserRouter>
    <Nav />
    <main><Suspense><Routes>{routes}<Route path="*" element={<h1>Not found</h1>} /></Routes></Suspense></main>
  </BrowserRouter>,
);
""",
    "src/components/Nav.jsx": NAV.replace("IMPORT", 'import { Link } from "react-router";').replace("TO=", "to="),
}

NEXT = {
    "src/app/layout.jsx": """import Nav from "../components/Nav.jsx";
import "../styles.css";

export const metadata = { title: "Back office" };

export default function Layout({ children }) {
  return <html lang="en"><body><Nav /><main>{children}</main></body></html>;
}
""",
    "src/components/Nav.jsx": NAV.replace("IMPORT", 'import Link from "next/link";').replace("TO=", "href="),
}


def write_app(folder: Path, framework: str) -> None:
    files = {"src/styles.css": STYLES, "src/components/Table.jsx": TABLE, "src/app/page.jsx": HOME}
    files |= {path: text.replace("NAMES", str(NAMES)) for path, text in (VITE if framework == "vite" else NEXT).items()}
    for name in NAMES:
        files[f"src/app/{name}/page.jsx"] = PAGE.replace("NAME", name).replace("TITLE", name.title())
        files[f"src/app/{name}/Help.jsx"] = HELP.replace("NAME", name)
    shutil.rmtree(folder, ignore_errors=True)
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
