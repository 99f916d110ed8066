"""Only the game's own page, and programs on this computer, may use the server."""

from aiohttp import web

from studio.base.loopback import is_addressed_here

HEADERS = {
    # For browsers that do not say where a request comes from.
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Frame-Options": "SAMEORIGIN",
}


def why_refused(request: web.BaseRequest, port: int, is_a_call: bool) -> str:
    """Empty if it is not. A page cannot set or hide any of the headers that this goes by."""
    headers = request.headers
    if not is_addressed_here(request, port):
        return f"it is addressed to {headers.get('Host', 'nobody')}, not to this computer"
    origin = headers.get("Origin")
    if origin is not None and origin.lower() != f"http://{headers['Host'].lower()}":
        return f"it comes from another page, {origin}"
    # Another port of this computer counts as the same site. A link in a bug report must still open the game.
    follows_link = headers.get("Sec-Fetch-Dest") == "document" and request.method == "GET" and not is_a_call
    if headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin") and not follows_link:
        return "it comes from another page"
    # An old browser sends a form with no origin, but a form cannot say that it is JSON.
    if request.method == "POST" and origin is None and request.content_type != "application/json":
        return "it lacks the header Content-Type: application/json"
    return ""
