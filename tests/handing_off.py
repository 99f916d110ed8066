"""Short ways to approve references, answer a review page, and work a page in Chromium."""

import json

from studio.references.review import approve
from tests.phaser.browser import run_in_chromium
from tests.referencing import recorded

MARKUP = "</script><img id=run src=x onerror=\"throw 1\"> & '{{ 7*7 }}' <!--"
PHONE = {"viewport": {"width": 390, "height": 720}, "hasTouch": True, "isMobile": True}


def approved(root, project, recipe=None, by="Pat", **options):
    return approve(root, recorded(root, project, recipe, **options).id, by)


def said(reference, number, **fields):
    """A note or a decision, as the first release's review page saved it."""
    about = {"reference": reference.id, "version": number, "sha256": reference.version(number).sha256}
    if "verdict" in fields:
        about["newest"] = reference.versions[-1].sha256
    return about | {"at": "2020-05-06T07:08:09.123Z", "text": ""} | fields


def saved_reply(path, notes=(), decisions=(), by="Pat"):
    reply = {"format": 1, "kind": "winstage-review", "by": by, "notes": notes, "decisions": decisions}
    path.write_text(json.dumps(reply, indent=2), "utf-8")
    return path


def browse(page, *steps, **options):
    """What the steps that look at something saw. The page must raise no error and call on no network."""
    seen = run_in_chromium("handoff.mjs", {"url": page.as_uri(), "steps": steps} | options)
    assert seen["errors"] == []
    assert all(url.startswith((page.parent.as_uri(), "blob:", "data:")) for url in seen["requests"])
    return [result for result in seen["results"] if result is not None]
