"""The REST API behind the apps: a json-server look-alike."""
import json
from collections.abc import Collection
from typing import Any

from serving import Api, Reply, Request

Row = dict[str, Any]


def rest_api(tables: dict[str, list[Row]], filters: Collection[str], search: str = "q") -> Api:
    """Lists, searches, filters, sorts and pages the tables. It keeps no write, and ignores unknown parameters."""
    def api(request: Request) -> Reply:
        rows, asked = tables.get(request.path[0], []), dict(request.query)
        if request.method not in ("GET", "HEAD"):
            return Reply(200, {"id": 1, **json.loads(request.body or "{}")})
        if len(request.path) > 1:
            return next((Reply(200, row) for row in rows if str(row["id"]) == request.path[1]), Reply(404, {}))
        for field in asked.keys() & filters:
            rows = [row for row in rows if (field, str(row.get(field))) in request.query]
        rows = [row for row in rows if asked.get(search, "").lower() in str(list(row.values())).lower()]
        rows.sort(key=lambda row: row.get(asked.get("_sort", ""), 0), reverse=asked.get("_order") == "DESC")
        page = rows[int(asked.get("_start", 0)):int(asked.get("_end", len(rows)))]
        return Reply(200, page, {"X-Total-Count": str(len(rows))})
    return api
