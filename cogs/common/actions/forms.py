"""A form whose answers were refused comes back filled in.

Discord can't answer a form with a form, so the refusal has a button. Only memory holds what was typed,
and after a restart the refusal's own copy of it is all that is left.
"""

from collections.abc import Mapping
from dataclasses import replace

from cachetools import TTLCache

from cogs.common.controls import PRIMARY, Action, Button, Field, Form, key_of

AGAIN = Action("form.again", writes=False)
FORMS_KEPT, SECONDS_KEPT = 500, 3_600


class OpenForms:
    """The forms that were shown last, by their user and a key made from their id."""

    def __init__(self) -> None:
        self._forms: TTLCache[tuple[int, str], Form] = TTLCache(FORMS_KEPT, SECONDS_KEPT)

    def note(self, user: int, custom_id: str, form: Form) -> None:
        self._forms[user, key_of(custom_id)] = form

    def get(self, user: int, key: str) -> Form | None:
        return self._forms.get((user, key))

    def fill_in(self, user: int, custom_id: str, answers: Mapping[str, str]) -> Button | None:
        """Keep the answers, and give the button that opens the form with them."""
        form = self.get(user, key_of(custom_id))
        if form is None:
            return None
        fields = [_with_answer(field, answers.get(field.name, "")) for field in form.fields]
        self.note(user, custom_id, form._replace(fields=fields))
        return AGAIN.button("Put it right", key_of(custom_id), style=PRIMARY, emoji="✏️")


def _with_answer(field: Field, answer: str) -> Field:
    options = [option._replace(chosen=option.value == answer) for option in field.options]
    return replace(field, value=answer[: field.limit], options=options)
