"""Dice and judgements in words."""

import re

from cogs.art.dice import EXPLODED, die
from cogs.common.markup import escape
from cogs.common.sentences import sentence
from cogs.common.story import Line, Style, lines_of
from cogs.party.story import roll_line
from cogs.party.wording import bonus_terms, target_number
from cogs.roll.entries import Remark, Roll
from games.dice.rolling import MARKS, SIGNS, Die, Result, Thrown, Working
from games.dice.tree import Expression
from games.operation_future.judgement import Judgement, Tier
from games.text import capitalised, counted, listed, signed

_FUDGE_FACES = {-1: "−", 0: "▢", 1: "+"}
_NO_REMARK = Remark()
_THROWN = re.compile(r"(?P<notation>d(?P<sides>\d+)[^ (),]*) \((?P<faces>[^()]*)\)")
_PLAIN_FACE = re.compile(r"(?:^|(?<=, ))\d+(?![^,]*→)")


def against(judgement: Judgement) -> str:
    if judgement.check.hidden_tn:
        return "against a hidden TN"
    margin = signed(judgement.margin) if judgement.margin else "0"
    return f"against {target_number(judgement.check.tn)} · margin {margin}"


def dice_lines(judgement: Judgement) -> list[str]:
    *exploded, last = judgement.base
    base = " + ".join([*[die(6, 6, "6💥", EXPLODED)] * len(exploded), die(6, last, str(last))])
    lines = [f"🎲 Base die: {base} = {sum(judgement.base)}" if exploded else f"🎲 Base die: {base}"]
    for helper, face in zip(judgement.check.helpers, judgement.extra, strict=True):
        lines.append(f"🤝 {escape(capitalised(helper))}: {die(6, face, str(face))}")
    if judgement.extra:
        counting = judgement.counting_helper
        index = 0 if counting is None else counting + 1
        lines[index] = f"**{lines[index]}** ← counts"
    return lines


def judgement_lines(judgement: Judgement) -> list[str]:
    return [
        f"**{judgement.total}** {against(judgement)}",
        f"{escape(bonus_terms(judgement.check))} + die {judgement.die}",
        *dice_lines(judgement),
    ]


def spoils(judgement: Judgement) -> str:
    return f"+{judgement.damage} Damage · {counted(judgement.benefits, 'Benefit')}"


def working(result: Result) -> str:
    return _written(result.working)


def _written(pieces: Working) -> str:
    return "".join(piece if isinstance(piece, str) else _thrown(piece) for piece in pieces)


def _thrown(thrown: Thrown) -> str:
    return f"{thrown.notation} ({', '.join([_face(die, thrown.is_fudge) for die in thrown.dice])})"


def _face(one: Die, is_fudge: bool) -> str:
    face = _FUDGE_FACES[one.face] if is_fudge and one.face in _FUDGE_FACES else str(one.face)
    if one.shown:
        face = f"{'💥+'.join(map(str, one.shown))}→{face}"
    if one.exploded:
        face += "💥"
    return face + MARKS[one.score] if one.kept else f"~~{face}~~"


def with_faces(working: str) -> str:
    """A working with its dice as emojis. It is stored as text, which must outlast them.

    A die that was dropped or changed stays as text, as an emoji can't be struck out.
    """

    def drawn(thrown: re.Match[str]) -> str:
        sides = int(thrown["sides"])
        faces = _PLAIN_FACE.sub(lambda face: die(sides, int(face[0]), face[0]), thrown["faces"])
        return f"{thrown['notation']} ({faces})"

    return _THROWN.sub(drawn, working)


def write_down(roll: Roll, expression: Expression, results: list[Result]) -> None:
    roll.totals = [result.total for result in results]
    roll.workings = [working(result) for result in results]
    remarks = [_remark_on(result, has_own_label=bool(expression.more)) for result in results]
    roll.remarks = remarks if any(remark != _NO_REMARK for remark in remarks) else []
    roll.notes = [*expression.notes, *["Fractions round down."] * any(each.was_rounded for each in results)]


def _remark_on(result: Result, has_own_label: bool) -> Remark:
    label = result.label if has_own_label else ""
    if verdict := result.verdict:
        against = f"{SIGNS.get(verdict.comparison, verdict.comparison)} {_written(verdict.target)}"
        return Remark(label=label, how="success" if verdict.is_success else "failure", against=against)
    return Remark(label=label, how="count" if result.counts_successes else "")


def remarks_of(roll: Roll) -> list[Remark]:
    return roll.remarks or [_NO_REMARK] * len(roll.totals)


def outcomes(roll: Roll) -> list[str]:
    """Each total, as “8”, “3 successes” or “8, Success”."""
    said = []
    for total, remark in zip(roll.totals, remarks_of(roll), strict=True):
        number = counted(total, "success", "successes") if remark.how == "count" else f"{total:,}"
        said.append(f"{number}, {remark.how.title()}" if remark.against else number)
    return said


@sentence.register
def summary(roll: Roll) -> str:
    """One plain line for the log."""
    label = f" ({roll.label})" if roll.label else ""
    if (judgement := roll.judgement) is None:
        dice = re.split(r"(?<![0-9])#|#(?![0-9]*d)", roll.text)[0].strip()
        return f"{roll.roller} rolled {dice}{label}: {listed(outcomes(roll))}"
    tn = "a hidden TN" if judgement.check.hidden_tn else f"TN {judgement.check.tn}"
    return (
        f"{roll.roller} rolled {bonus_terms(judgement.check)}{label}: "
        f"{judgement.total} against {tn}, {judgement.outcome}"
    )


@lines_of.register
def _roll_in_story(roll: Roll) -> list[Line]:
    """A roll is part of the story if it says what it was for, or went very well."""
    judgement = roll.judgement
    if judgement is None:
        totals = listed(outcomes(roll))
        line = Line(Style.EVENT, f"{roll.roller}, “{roll.label}”: {totals}.", "🎲", is_detail=True)
        return [line] if roll.label else []
    if not roll.label and judgement.tier <= Tier.SUCCESS:
        return []
    attempt = roll.label or " + ".join(part.name for part in judgement.check.parts if part.name)
    line = roll_line(roll.roller, attempt, judgement)
    return [line._replace(is_detail=roll.aimed_at is not None)]
