"""Changes to the files of simcord's page, without which a game can't be played there."""

from typing import Any

from simcord.preview._server import PreviewServer

# For each file: text to find, and what goes after it.
ADDITIONS = {
    "/preview.css": (
        b"cursor: wait; }",
        # Opening a menu redraws its message. A picture would collapse, and the scroll would shut the menu.
        b" img.embed-image:not([src]) { height: 280px; }"
        # A long description of a command would push Send off a phone's screen.
        b" #channel-composer { grid-template-columns: minmax(0, 1fr); }"
        # The page would be 960 px wide until the server had heard of the screen's size.
        b" .preview-app.presentation-responsive { width: 100% !important; height: 100% !important; }"
        # On a small screen, a portrait or a button would drop below the passage that it belongs beside.
        b" .component-section { grid-template-columns: minmax(0, 1fr) auto !important; gap: 8px !important; }"
        b" .section-accessory { min-width: 0 !important; }",
    ),
    # A choice would outlast its message's edit, and then couldn't be chosen a second time.
    "/select-drafts.js": (
        b'dispatch("select", { control_key: key, values });',
        b" if (!dropdown.modal) { state.drafts.delete(key); state.selectDrafts.delete(key); }",
    ),
    # On a small screen the page would stay with an old message, and replies would land below it.
    "/timeline.js": (
        b": state.scrollIntent || captureScrollIntent();",
        b' if (hasNewTail) state.scrollIntent = { policy: "bottom" };',
    ),
    # A switch of viewer empties the page and its viewer menu. A second switch meanwhile would name nobody,
    # and one that is refused would leave the page empty.
    "/app.js": (
        b"function redactPrivateView() {",
        b' state.statusFingerprint = ""; const viewers = [...ui.viewer.options], chosen = ui.viewer.value;'
        b" queueMicrotask(() => { if (!state.closed && !ui.viewer.length) {"
        b" ui.viewer.append(...viewers); ui.viewer.value = chosen; } });",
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
