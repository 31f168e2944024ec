"""A back office on react-admin: React and MUI. Its list of screens is apps/back-office.jsx."""
from case import BROKEN, HARMLESS, Case
from packages import bundled, installed
from patches import Patch
from rest import rest_api
from serving import Site

PAGE = """<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Back office</title>
<meta name="viewport" content="width=device-width, initial-scale=1"></head>
<body style="margin:0"><div id="app"></div><script src="/app.js"></script></body></html>"""
NAMES = [f"{first} {last}" for last in ("Okafor", "Lindgren", "Moreau", "Tanaka", "Silva", "Novak")
         for first in ("Mira", "Jonas", "Ada", "Tomas", "Ines", "Ravi", "Lena")]
TABLES = {
    "customers": [{"id": n, "name": name, "email": name.lower().replace(" ", ".") + "@shop.example",
                   "city": ("Lyon", "Porto", "Osaka", "Malmo", "Lagos")[n % 5],
                   "plan": ("free", "team", "business")[n % 3], "total_spent": n * 7919 % 90000 / 100}
                  for n, name in enumerate(NAMES, 1)],
    "orders": [{"id": n, "reference": f"R{n * 7919 % 9000 + 1000}", "date": f"2024-03-{n % 28 + 1:02}",
                "customer_id": n * 5 % 42 + 1, "basket": list(range(n % 4 + 1)), "total": n * 3571 % 20000 / 100}
               for n in range(1, 36)],
}
OWN_PACKAGES = ("react-admin", "ra-core", "ra-ui-materialui", "ra-i18n-polyglot", "ra-language-english",
                "ra-data-json-server")
START, LISTS, FORMS = ["/", "/customers"], ["/customers", "/orders"], ["/customers/create", "/customers/3"]


def ra(*patches: Patch, version: str = "5.14.6", mui: str = "6.5.0", renamed: dict[str, str] | None = None,
       fallback: bool = True) -> Site:
    project = installed(f"ra-{version}-mui-{mui}", {
        **dict.fromkeys(OWN_PACKAGES, version), "@mui/material": mui, "@mui/icons-material": mui, "@mui/system": mui,
        "react": "19.1.1", "react-dom": "19.1.1", "react-is": "19.1.1", "react-router": "6.30.1",
        "react-router-dom": "6.30.1", "esbuild": "0.25.9"}, "2026-05-01")
    tables = {name: [{(renamed or {}).get(key, key): value for key, value in row.items()} for row in rows]
              for name, rows in TABLES.items()}
    api = rest_api(tables, filters=("id", "plan"))
    return Site(bundled("back-office.jsx", patches, project), api, fallback).put("/index.html", PAGE)


CASES = [
    Case(HARMLESS, "ra-minor", "react-admin 5.13.6 to 5.14.6", [*START, "/customers/3"],
         lambda: ra(version="5.13.6"), ra),
    Case(HARMLESS, "ra-cards", "the customers' table becomes cards", LISTS, ra, lambda: ra(
        ("<RA.List filters={filters}><Table />",
         '<RA.List filters={filters}><RA.SortButton fields={["name", "city"]} /><Cards />'))),
    Case(HARMLESS, "ra-rewritten", "labels and text are rewritten, and a column is added", START, ra, lambda: ra(
        ('label="Total spent"', 'label="Lifetime value"'), ("See all", "Open the list"),
        ('label="Plan"', 'label="Subscription"'),
        ("Welcome back. Orders ship on Mondays and Thursdays.", "Good to see you. We now ship on every working day."),
        ('<RA.TextField source="name" />', '<RA.TextField source="id" /><RA.TextField source="name" />'))),

    Case(BROKEN, "ra-mui-7", "MUI 6 to 7: Grid ignores its old props, and the dashboard's columns collapse", START, ra,
         lambda: ra(mui="7.3.2")),
    Case(BROKEN, "ra-form-dead", "Save sends nothing", FORMS, ra,
         lambda: ra(("<RA.SimpleForm>", "<RA.SimpleForm onSubmit={() => {}}>"))),
    Case(BROKEN, "ra-form-wrong-field", "the form reads and sends `mail` for `email`", FORMS, ra,
         lambda: ra(('source="email" label="Email"', 'source="mail" label="Email"'))),
    Case(BROKEN, "ra-search-ignored", "search sends a parameter that the API ignores", LISTS, ra,
         lambda: ra(('source="q"', 'source="query"'))),
    Case(BROKEN, "ra-pagination-stuck", "every page of a list shows the first page's rows", LISTS, ra, lambda: ra(
        ("api.getList(resource, params)",
         "api.getList(resource, { ...params, pagination: { ...params.pagination, page: 1 } })"))),
    Case(BROKEN, "ra-select-ignored", "the Plan filter has no effect", LISTS, ra,
         lambda: ra(('source="plan" label="Plan"', 'source="plan_id" label="Plan"'))),
    Case(BROKEN, "ra-focus-lost", "the Name field loses focus after each letter", FORMS, ra, lambda: ra(
        ('const Name = () => <RA.TextInput source="name"',
         'import { useWatch } from "react-hook-form";\n'
         'const Name = () => <RA.TextInput key={useWatch({ name: "name" })} source="name"'))),
    Case(BROKEN, "ra-field-blank", "the API renames a field, and a column is blank", LISTS, ra,
         lambda: ra(renamed={"total_spent": "totalSpent"})),
    Case(BROKEN, "ra-field-crash", "the API renames a field, and the orders' list crashes", LISTS, ra,
         lambda: ra(renamed={"basket": "items"})),
    Case(BROKEN, "ra-back-button", "Back from a customer skips the list", START, ra, lambda: ra(
        ('rowClick="edit"', 'rowClick={id => { navigate("/customers/" + id, { replace: true }); return false; }}'),
        ("<RA.EditButton />", "<RA.EditButton replace />"))),
    Case(BROKEN, "ra-deep-link", "the host's rewrite is lost: a link into the app gives 404", START, ra,
         lambda: ra(fallback=False)),
]
