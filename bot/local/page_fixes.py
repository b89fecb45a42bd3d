"""Two additions to the files of simcord's page, without which a game's menus can't be used there."""

from typing import Any

from simcord.preview._server import PreviewServer

# For each file: text to find, and what goes after it.
ADDITIONS = {
    # Opening a menu redraws its message. A picture would collapse, and the scroll would shut the menu.
    "/preview.css": (b"cursor: wait; }", b" img.embed-image:not([src]) { height: 280px; }"),
    # A choice would outlast its message's edit, and then couldn't be chosen a second time.
    "/select-drafts.js": (
        b'dispatch("select", { control_key: key, values });',
        b" if (!dropdown.modal) { state.drafts.delete(key); state.selectDrafts.delete(key); }",
    ),
}

_serve_file = PreviewServer._static


async def _serve_with_additions(self: PreviewServer, request: Any) -> Any:
    response = await _serve_file(self, request)
    if request.path in ADDITIONS:
        anchor, addition = ADDITIONS[request.path]
        response.body = response.body.replace(anchor, anchor + addition, 1)
    return response


def install() -> None:
    PreviewServer._static = _serve_with_additions  # type: ignore[method-assign]
