"""Changes to simcord's page, without which a game can't be played there."""

from typing import Any

from simcord.preview import _snapshot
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
    # The page would stay with an old message, and replies would land below it. Now it follows the newest,
    # until its reader moves it.
    "/timeline.js": (
        b"const desired = [];",
        b"""
        if (hasNewTail || !previousIds.length) {
          state.isFollowing = true;
          queueMicrotask(() => { state.scrollIntent = { policy: "bottom" }; reconcileScrollIntent(); });
        }
        if (!state.keepsFollowing) {
          state.keepsFollowing = true;
          const measure = captureScrollIntent;
          captureScrollIntent = () => state.isFollowing ? { policy: "bottom" } : measure();
          for (const gesture of ["wheel", "touchmove", "pointerdown", "keydown"]) {
            ui.channel.addEventListener(gesture, ({ target }) => {
              if (!target.closest("#channel-composer")) state.isFollowing = false;
            }, { passive: true });
          }
        }""",
    ),
    # The suggestions would stay open over a line that had been sent.
    "/commands.js": (b'form.addEventListener("submit", (event) => {', b" if (!draft) closeBrowse();"),
    # Times of day would be in UTC.
    "/presentation.js": (b"    timezone: ", b"Intl.DateTimeFormat().resolvedOptions().timeZone || "),
    # "In 5 minutes" would be reckoned from when the page was opened, and never change.
    "/text.js": (
        b'const time = node("time", "discord-timestamp", rendered);',
        b"""
        if (valid && style === "R") {
          const units = [["week", 604800], ["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
          const words = new Intl.RelativeTimeFormat(options.locale || "en-US", { numeric: "auto" });
          const keepTime = () => {
            const seconds = (date.getTime() - Date.now()) / 1000;
            const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) || units.at(-1);
            time.textContent = words.format(Math.round(seconds / size), unit);
            setTimeout(() => time.isConnected && keepTime(), 5000);
          };
          keepTime();
        }""",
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
_window, _is_compact = _snapshot._history_window, vars(_snapshot)["_is_compact_message"]


async def _serve_with_additions(self: PreviewServer, request: Any) -> Any:
    response = await _serve_file(self, request)
    if request.path in ADDITIONS:
        anchor, addition = ADDITIONS[request.path]
        response.body = response.body.replace(anchor, anchor + addition, 1)
    return response


def _window_that_follows_play(page: Any, visible: Any) -> Any:
    """The page would stay with the 50 messages round the one that was newest when it opened."""
    if page.window_end_id == page.target_id:
        page.window_end_id = None
    return _window(page, visible)


def _has_the_same_speaker(previous: Any, message: Any, *rest: Any) -> bool:
    """Every voice comes from one webhook, so each would go under the first one's name."""
    return bool(
        previous and previous.author_name == message.author_name and _is_compact(previous, message, *rest)
    )


def install() -> None:
    vars(_snapshot).update(
        _history_window=_window_that_follows_play, _is_compact_message=_has_the_same_speaker
    )
    PreviewServer._static = _serve_with_additions  # type: ignore[method-assign]
