"""Swagger UI, as published, showing a library's API. The held-out front end.

Each broken release is a regression that somebody reported, served with published versions that show it. They were
taken as a search of public bug reports returned them, without regard to sitecheck's rules.
"""
import json
from collections.abc import Callable
from functools import partial
from typing import Any

from case import BROKEN, HARMLESS, Case
from packages import package
from rest import rest_api
from serving import Site

Json = dict[str, Any]

PAGE = """<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Library API</title>
<link rel="stylesheet" href="/swagger-ui.css"></head><body style="margin:0"><div id="swagger-ui"></div>
<script src="/swagger-ui-bundle.js"></script><script src="/swagger-ui-standalone-preset.js"></script>
<script>SwaggerUIBundle({ url: "/openapi.json", dom_id: "#swagger-ui", deepLinking: true, validatorUrl: null,
  presets: [SwaggerUIBundle.presets.apis, SwaggerUIStandalonePreset], plugins: [SwaggerUIBundle.plugins.DownloadUrl],
  layout: "StandaloneLayout", ...%s });</script></body></html>"""
ISSUES = "https://github.com/swagger-api/swagger-ui/issues/"
GENRES = ["novel", "poetry", "history"]
TABLES = {
    "books": [{"id": n, "title": title, "genre": GENRES[n % 3]}
              for n, title in enumerate(["Low Tide", "The Salt Road", "Winter Letters", "Nine Bridges"], 1)],
    "loans": [{"id": 1, "book": 2, "reader": "Mira Okafor"}],
}
SCHEMAS = {
    "Book": {"type": "object", "description": "A title on the shelves.", "properties": {
        "id": {"type": "integer"}, "title": {"type": "string", "example": "Low Tide"}, "genre": {"type": "string"}}},
    "Loan": {"type": "object", "description": "A book that a reader has.", "properties": {
        "id": {"type": "integer"}, "book": {"type": "integer"}, "reader": {"type": "string"}}},
}
INFO = {"title": "Library API", "version": "1.0.0", "description": "Find books, and lend them."}


def operation(tag: str, name: str, summary: str, response: Json, **more: Any) -> Json:
    return {"tags": [tag], "operationId": name, "summary": summary,
            "responses": {"200": {"description": "Done", **response}}, **more}


def paths(body_of: Callable[[str], Json], new_loan: Json, genre: Json) -> Json:
    """The operations, given how a version of the format writes bodies and a parameter's type."""
    return {
        "/books": {"get": operation("books", "listBooks", "List the books", body_of("Book"),
                                    parameters=[{"name": "genre", "in": "query", **genre}])},
        "/loans": {"get": operation("loans", "listLoans", "List the loans", body_of("Loan")),
                   "post": operation("loans", "createLoan", "Lend a book", body_of("Loan"), **new_loan)},
    }


def swagger_2() -> Json:
    def body_of(schema: str) -> Json:
        return {"schema": {"$ref": f"#/definitions/{schema}"}}
    new_loan = {"parameters": [{"name": "body", "in": "body", "required": True, **body_of("Loan")}]}
    return {"swagger": "2.0", "info": INFO, "basePath": "/api", "consumes": ["application/json"],
            "produces": ["application/json"], "paths": paths(body_of, new_loan, {"type": "string", "enum": GENRES}),
            "definitions": SCHEMAS}


def openapi_3(version: str = "3.0.1", genres: list[str] | None = GENRES, more_schemas: int = 0) -> Json:
    def body_of(schema: str) -> Json:
        return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{schema}"}}}}
    genre = {"example": "novel", "schema": {"type": "string", **({"enum": genres} if genres else {})}}
    records = {f"Record{n}": SCHEMAS["Book"] for n in range(more_schemas)}
    return {"openapi": version, "info": INFO, "servers": [{"url": "/api"}],
            "components": {"schemas": {**records, **SCHEMAS}},
            "paths": paths(body_of, {"requestBody": body_of("Loan")}, genre)}


def with_empty_response(document: Json) -> Json:
    document["paths"]["/books"]["get"]["responses"]["404"] = {"description": "No such genre"}
    return document


def swagger(version: str, document: Json, **settings: Any) -> Site:
    return (Site(package(f"swagger-ui-dist@{version}"), rest_api(TABLES, filters=("genre",)))
            .put("/index.html", PAGE % json.dumps(settings)).put("/openapi.json", json.dumps(document)))


def upgrade(old: str, new: str, document: Json, **settings: Any) -> tuple[Callable[[], Site], Callable[[], Site]]:
    """Production and the preview, which differ only in Swagger UI's version."""
    return partial(swagger, old, document, **settings), partial(swagger, new, document, **settings)


HOME = ["/"]

CASES = [
    Case(HARMLESS, "swagger-3-patch", "3.52.4 to 3.52.5", HOME, *upgrade("3.52.4", "3.52.5", swagger_2())),
    Case(HARMLESS, "swagger-4-minor", "4.18.3 to 4.19.0", HOME, *upgrade("4.18.3", "4.19.0", openapi_3())),
    Case(HARMLESS, "swagger-5-major", "4.19.1 to 5.0.0", HOME, *upgrade("4.19.1", "5.0.0", openapi_3())),
    Case(HARMLESS, "swagger-5-minor", "5.17.14 to 5.18.0", HOME, *upgrade("5.17.14", "5.18.0", openapi_3())),

    Case(BROKEN, "swagger-operations-stuck", "3.30.0 to 3.30.1: an opened operation moves away and never loads", HOME,
         *upgrade("3.30.0", "3.30.1", openapi_3()), ISSUES + "6249"),
    Case(BROKEN, "swagger-examples-lost", '5.11.7 to 5.11.8: in a large API, examples read "string"', HOME,
         *upgrade("5.11.7", "5.11.8", openapi_3(more_schemas=1000), defaultModelsExpandDepth=-1), ISSUES + "9652"),
    Case(BROKEN, "swagger-id-wraps", "5.9.3 to 5.9.4: an operation's id breaks in mid-word", HOME,
         *upgrade("5.9.3", "5.9.4", openapi_3(), displayOperationId=True),
         "https://github.com/swagger-api/swagger-ui/pull/9325"),
    Case(BROKEN, "swagger-execute-dead", "3.23.6 to 3.23.7: Execute sends no POST", HOME,
         *upgrade("3.23.6", "3.23.7", swagger_2()), ISSUES + "5581"),
    Case(BROKEN, "swagger-version-refused", "the document moves to OpenAPI 3.0.4, which the old script refuses", HOME,
         partial(swagger, "5.17.14", openapi_3()), partial(swagger, "5.17.14", openapi_3("3.0.4")), ISSUES + "10378"),
    Case(BROKEN, "swagger-select-crash", '3.22.3 to 3.23.0: choosing "--" for a parameter crashes its row', HOME,
         *upgrade("3.22.3", "3.23.0", openapi_3()), ISSUES + "5452"),
    Case(BROKEN, "swagger-empty-example", "3.22.3 to 3.23.0: a response with no content gets an empty example", HOME,
         *upgrade("3.22.3", "3.23.0", with_empty_response(openapi_3(genres=None))), ISSUES + "5453"),
    Case(BROKEN, "swagger-servers-lost", "3.19.0 to 3.19.1: the list of servers is gone", HOME,
         *upgrade("3.19.0", "3.19.1", openapi_3()), ISSUES + "4912"),
    Case(BROKEN, "swagger-deep-link", "3.9.1 to 3.17.1: a link to an operation no longer opens it",
         ["/#/loans/createLoan"], *upgrade("3.9.1", "3.17.1", swagger_2(), docExpansion="none"), ISSUES + "4817"),
]
