"""The dashboard's place in the admin API. What draws a page is imported when one is asked for.

Every page lies directly under /ui/ and links only relatively, so it works behind any prefix.
"""

from pathlib import Path

from aiohttp import web

from loreleyd.api.context import API

STATIC = Path(__file__).with_name("static")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
PAGE_HEADERS = {"Content-Security-Policy": POLICY, "Referrer-Policy": "same-origin"}
ASSET = "static/{name:style.css|app.js|icon.svg}"


def html(text: str, status: int = 200) -> web.Response:
    return web.Response(text=text, status=status, content_type="text/html", headers=PAGE_HEADERS)


async def asset(request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / request.match_info["name"])


async def _enter(_: web.Request) -> web.Response:
    raise web.HTTPFound("ui/")


async def _page(request: web.Request) -> web.Response:
    from loreleyd.dashboard.pages import page

    view = request.match_info["view"] or "overview"
    return html(*await page(request.app[API], view, dict(request.query)))


async def _report(request: web.Request) -> web.Response:
    from loreleyd.dashboard.report import report

    form = request.match_info["form"]
    return web.Response(
        text=await report(request.app[API], form),
        content_type="text/html" if form == "html" else "text/markdown",
        headers={"Content-Disposition": f'attachment; filename="report.{form}"'},
    )


PAGES = (
    web.get("/", _enter),
    web.get(f"/ui/{ASSET}", asset),
    web.get("/ui/report.{form:html|md}", _report),
    web.get("/ui/{view:|changes|archive|lineage|jobs|job|failed}", _page),
)
