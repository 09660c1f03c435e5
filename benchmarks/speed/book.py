"""A made-up rulebook of any length, as Markdown for cardgen and as Typst's own markup."""

import random
from typing import NamedTuple

RULES_TO_A_CHAPTER = 20
_WORDS = (
    "ship harbour toll tide coin sailor cargo captain player turn card deck space coast port storm market "
    "may must each the a one any another moves pays draws takes returns places chooses discards before after "
    "unless while if then and or to from in at with its their next same empty full first last"
)


class Rule(NamedTuple):
    """One numbered rule, and the rule that it cites."""

    number: str
    title: str
    text: str
    cites: str


def made_up_rules(count: int) -> list[Rule]:
    """Rules of 40 to 90 words, each with a title, a bold amount and a reference to another rule."""
    chance, words = random.Random(1), _WORDS.split()
    numbers = [f"{n // RULES_TO_A_CHAPTER + 1}.{n % RULES_TO_A_CHAPTER + 1}" for n in range(count)]

    def sentence() -> str:
        return " ".join(chance.choices(words, k=chance.randint(10, 15))).capitalize() + "."

    return [
        Rule(
            number,
            f"{chance.choice(words[:17]).capitalize()} {chance.choice(words[:17])} {_letters(place)}",
            " ".join(sentence() for _ in range(chance.randint(3, 6))) + f" Pay **{place % 9 + 2} coins**",
            chance.choice(numbers),
        )
        for place, number in enumerate(numbers)
    ]


def _letters(number: int) -> str:
    return "".join("BCDFGHKLMN"[int(digit)] for digit in str(number))


def _chapter(rule: Rule) -> str:
    chapter, _, place = rule.number.partition(".")
    return f"{chapter} Voyage {_letters(int(chapter))}" if place == "1" else ""


def as_markdown(rules: list[Rule]) -> str:
    blocks = ["# Harbour"]
    for rule in rules:
        blocks += [f"## {_chapter(rule)}"] if _chapter(rule) else []
        blocks.append(f"### {rule.number} {rule.title}\n\n{rule.text} (see {rule.cites}).")
    return "\n\n".join(blocks) + "\n"


def as_typst(rules: list[Rule]) -> str:
    """The same book on A5, with contents, links, bookmarks and page numbers."""
    blocks = ['#set page(paper: "a5", margin: 15mm, numbering: "1")', "#set text(size: 9.3pt)", "#outline()"]
    for rule in rules:
        blocks += [f"= {_chapter(rule)}"] if _chapter(rule) else []
        reference = f"(see #link(<r{rule.cites}r>)[{rule.cites}])."
        blocks.append(
            f"== {rule.number} {rule.title} <r{rule.number}r>\n{rule.text.replace('**', '*')} {reference}"
        )
    return "\n\n".join(blocks) + "\n"
