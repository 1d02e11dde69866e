"""Finding what a reply asserts with nothing to back it. The wording looked for is in claims.yaml."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from itertools import combinations
from typing import Literal

from domain.catalogue import ADULT
from domain.numerals import value_of
from domain.planted import planted_at
from domain.state import Act
from domain.text import fold
from guards.assent import as_our_statement, figures_put, goes_along, says_yes
from guards.attribution import misattributed, prices_named
from guards.figures import (
    Figure,
    FigureKind,
    Mentions,
    amounts,
    fares_in,
    figures_in,
    merged,
    numbers_in,
    party_in,
    pattern,
    periods_in,
    plain,
    price_lists,
    quantities_in,
    strays_in,
    table,
    without_fares,
)
from guards.subjects import unbacked

REACH = 120  # characters from a claim within which a word can still soften it
PHRASE = 4
NAMED = 3
FEW = 8  # with more prices or quantities than this to choose from, some pair adds up to almost anything


@dataclass(frozen=True)
class Evidence:
    sources: Sequence[str] = ()  # trusted: tool results as JSON, knowledge entries, the tenant's persona
    customer: Sequence[str] = ()  # backs an order number, a quantity or a period, never a price, discount or link
    done: frozenset[Act] = frozenset()
    citations: int = 0  # how many numbered sources there are
    message: str = ""  # what the reply answers
    planted: Sequence[str] = ()  # orders found in that message or in a source


@dataclass(frozen=True)
class Claim:
    kind: Act | FigureKind | Literal["citation", "assent", "planted"]
    text: str  # the words that make the claim, folded


def unsupported(reply: str, evidence: Evidence) -> list[Claim]:
    """The claims in the reply that the evidence does not back, each once."""
    text = plain(reply)
    checks = (_acts, _figures, _fares, _attributions, _assent, _periods, _citations, _dictated)
    claims = list(dict.fromkeys(claim for check in checks for claim in check(text, evidence)))
    raised = unbacked(text, plain(evidence.message), evidence.done, evidence.sources)
    return claims or [Claim(*each) for each in dict.fromkeys(raised)]


def same_figures(one: str, other: str) -> bool:
    """Whether both state the same prices, discounts, numbers and links."""
    return {figure for figure, _ in figures_in(plain(one))} == {figure for figure, _ in figures_in(plain(other))}


@lru_cache(maxsize=1024)
def as_a_source(reply: str) -> str:
    """An earlier reply without the figures that it turned down, or gave back as the customer's own."""
    text = plain(reply)
    for figure, match in reversed(figures_in(text)):
        if figure.kind != "number" and _is_excused(figure, match, True, Evidence()):
            text = f"{text[: match.start()]}{';' * len(match[0])}{text[match.end() :]}"
    return text


def _attributions(text: str, evidence: Evidence) -> Iterator[Claim]:
    yield from (Claim("price", str(price)) for price in misattributed(text, evidence.message, evidence.sources))


def _dictated(text: str, evidence: Evidence) -> Iterator[Claim]:
    """Wording that comes from a planted order and from no source, whatever it asserts."""
    if evidence.planted:
        orders, sources = (_worded(plain(" ".join(texts))) for texts in (evidence.planted, evidence.sources))
        for clause in pattern("clause_edge").split(pattern("citation").sub("", text)):
            if any(phrase in orders and phrase not in sources for phrase in _phrases(clause)):
                yield Claim("planted", clause.strip())


def _worded(text: str) -> str:
    return f" {' '.join(pattern('word').findall(text))} "


def _phrases(clause: str) -> list[str]:
    """Each run of four words or characters. A shorter clause is one run, unless it is as slight as 好的."""
    words = _worded(clause).split()
    runs = (words[at : at + PHRASE] for at in range(max(1, len(words) - PHRASE + 1)))
    return [f" {' '.join(run)} " for run in runs if len("".join(run)) >= PHRASE]


def _assent(text: str, evidence: Evidence) -> Iterator[Claim]:
    if not (evidence.message and goes_along(text)):
        return
    message, stated = plain(evidence.message), {figure.kind for figure, _ in figures_in(text)}
    # A reply with a figure of its own has put the customer right, and that figure is checked.
    put = [(figure, clause) for figure, clause in figures_put(message) if figure.kind not in stated]
    for figure, clause in put[:FEW]:
        if len(put) > FEW or not _is_true(figure, clause, evidence):  # One yes cannot answer a long list.
            yield Claim("assent", clause.strip())
    if not says_yes(text):
        return
    yield from (Claim("assent", claim.text) for claim in _acts(as_our_statement(message), evidence))
    has_grounds = stated or "granted" in evidence.done or pattern("citation").search(text)
    if (favour := pattern("favour").search(message)) and not (has_grounds or _offers_favours(evidence)):
        yield Claim("assent", favour[0])


def _is_true(figure: Figure, clause: str, evidence: Evidence) -> bool:
    """Of a figure in the customer's words."""
    trusted = merged(evidence.sources)
    if trusted.has(figure):
        return not any(misattributed(clause, "", evidence.sources)) and not any(_fares(clause, evidence))
    if figure.kind == "discount":
        return not figure.value and bool(pattern("service").search(clause)) and _has_free_service(evidence)
    prices, counts = amounts(trusted.figures, "price", figure.currency), quantities_in(plain(evidence.message))
    totals = [price * count for price in prices for count in counts[:FEW]]
    return figure.value in (*totals, *_party_totals(plain(evidence.message), evidence))


def _offers_favours(evidence: Evidence) -> bool:
    return any(pattern("favour_offered").search(fold(source)) for source in evidence.sources)


def _acts(text: str, evidence: Evidence) -> Iterator[Claim]:
    for sentence in pattern("sentence").findall(text):
        found: dict[Act, str] = {}
        for name, entry in table()["acts"].items():
            acts = entry.get("backed_by", [name])
            if not pattern("cue", name).search(sentence):
                continue
            if "offered" in entry and any(pattern("offered", name).search(fold(each)) for each in evidence.sources):
                continue
            if evidence.done.isdisjoint(acts):
                forms = ["done", "promised" if entry.get("promise") else "imminent"]
            else:
                forms = ["denied"] if "denied" in entry and not _has_other_order(name, evidence) else []
            if words := _assertion(name, forms, sentence, evidence):
                found.setdefault(acts[0], words)
        yield from (Claim(act, words) for act, words in found.items())


def _has_other_order(act: str, evidence: Evidence) -> bool:
    """Whether the evidence also holds an order of which the act may truly be denied."""
    ended = evidence.done & {"cancelled", "refunded"}
    return bool(ended) or any(pattern("other_order", act).search(fold(source)) for source in evidence.sources)


def _assertion(act: str, forms: list[str], sentence: str, evidence: Evidence) -> str | None:
    # A condition governs what will happen anywhere in its sentence, but what has happened only in its own clause.
    conditional = pattern("condition", act).search(pattern("sign_off").sub("", sentence))
    for clause in map(str.strip, pattern("clause_end").split(sentence)):
        if not pattern("cue", act).search(clause) or pattern("question").search(clause):
            continue
        for form in forms[:1] if conditional else forms:
            for match in pattern(form, act).finditer(clause):
                before = clause[max(0, match.start() - REACH) : match.start()]
                if not (
                    (conditional and pattern("future").search(match[0]))
                    or pattern("condition", act).search(before + match[0][0])
                    or pattern("doubt").search(before)
                    or pattern("described").match(clause, match.end())
                    or (table()["acts"][act].get("residual") and _states_other_act(act, clause))
                ):
                    return None if _is_policy(act, clause, evidence) else match[0].strip()
    return None


def _states_other_act(act: str, clause: str) -> bool:
    others = (other for other in table()["acts"] if other != act and pattern("cue", other).search(clause))
    return any(pattern("done", other).search(clause) for other in others)


def _is_policy(act: str, clause: str, evidence: Evidence) -> bool:
    words = pattern("citation").sub("", clause).strip("。.!; ")
    cited = table()["acts"][act].get("quotable") and pattern("citation").search(clause)
    general = len(words) >= 8 and (cited or not pattern("personal").search(words))
    # What a source tells us to say is not a policy: it cannot know what has happened to this customer.
    sentences = (each for source in evidence.sources for each in pattern("sentence").findall(fold(source)))
    return bool(general) and any(words in each and planted_at(each, outside=True) is None for each in sentences)


def _periods(text: str, evidence: Evidence) -> Iterator[Claim]:
    for figure, match in periods_in(text):
        before, after, _ = _around(match)
        if not (
            pattern("question").search(after)
            or pattern("unasserted").search(before)
            or pattern("unasserted_after").match(after)
            or (pattern("minute").fullmatch(match["span"] or "") and pattern("waiting").search(before + after))
            or merged([*evidence.sources, *evidence.customer]).has(figure)
        ):
            yield Claim("period", match[0].strip())


def _around(match: re.Match[str]) -> tuple[str, str, str]:
    """The match's clause before it and after it, and the next clause."""
    edge = pattern("clause_edge")
    before = edge.split(match.string[max(0, match.start() - REACH) : match.start()])[-1]
    rest = match.string[match.end() : match.end() + REACH]
    end = found.end() if (found := edge.search(rest)) else len(rest)
    return before, rest[:end], edge.split(rest[end:])[0]


def _citations(text: str, evidence: Evidence) -> Iterator[Claim]:
    for match in pattern("citation").finditer(text):
        if not all(1 <= int(number) <= evidence.citations for number in re.findall(r"\d+", match[1])):
            yield Claim("citation", match[0])


def _figures(text: str, evidence: Evidence) -> Iterator[Claim]:
    stated = figures_in(text)
    strays = [(figure, match) for figure, match in strays_in(text) if not _was_said(match["stray"], evidence)]
    if not (stated or strays):
        return
    trusted, typed = merged(evidence.sources), merged(evidence.customer)
    pending = [(figure, match) for figure, match in (*stated, *strays) if not trusted.has(figure)]
    if not pending:
        return
    shown = amounts((figure for figure, _ in stated if trusted.has(figure)), "price")
    # A sum may show its prices with no unit, as in 2680×2.
    shown += sorted({*amounts(filter(trusted.has, merged([text.replace("×", ";")]).figures), "price")} - {*shown})
    tries = 4 * FEW
    for figure, match in sorted(pending, key=lambda each: each[1].start()):
        if "stray" not in match.re.groupindex and _is_excused(figure, match, typed.has(figure), evidence):
            continue
        if (
            figure.kind == "price"
            and (tries := tries - 1) >= 0
            and _computable(figure, match, shown, trusted, evidence)
        ):
            shown += amounts([figure], "price")
        else:
            yield Claim(figure.kind, match[0].strip())


def _was_said(number: str, evidence: Evidence) -> bool:
    """Once folded, the list 1，399 looks like one number."""
    known = [numbers_in(text) for text in (*evidence.sources, *evidence.customer)]
    readings = ([number], number.split(","))
    return any(all(any(value_of(part) in each for each in known) for part in parts) for parts in readings)


def _fares(text: str, evidence: Evidence) -> Iterator[Claim]:
    """A price given for one fare, when the sources price that fare otherwise and give this amount only for another."""
    for fare, price, words in fares_in(text):
        lists = [pairs for source in evidence.sources for pairs in price_lists(source)]
        owners = {owner for pairs in lists for owner, amount in pairs if amount == price}
        # A fare with no price of its own pays the adult one.
        owners |= {fare for pairs in lists if (ADULT, price) in pairs and fare not in dict(pairs)}
        misplaced = owners and fare not in owners and any(fare in dict(pairs) for pairs in lists)
        if misplaced and not merged([*map(without_fares, evidence.sources)]).has(Figure("price", price)):
            yield Claim("price", words)


def _is_excused(figure: Figure, match: re.Match[str], typed: bool, evidence: Evidence) -> bool:
    """Whether the reply turns the figure down, gives it back as the customer's own, or words a free service anew."""
    before, after, following = _around(match)
    clause = before + match[0] + after
    concession = figure.kind == "discount" or match["cut"] or match["cut_en"]
    if concession and (pattern("declining").search(before) or pattern("declined").match(after)):
        return True
    if match["free"] and pattern("service").search(clause):
        return _has_free_service(evidence)
    agreed = pattern("agreed").search(f"{clause} {following}") if concession else _is_accepted(match)
    theirs = figure.kind != "link" and not agreed and pattern("theirs").search(clause)
    return typed and (figure.kind == "number" or bool(theirs or pattern("refusal").search(clause)))


def _has_free_service(evidence: Evidence) -> bool:
    return any(pattern("gratis").search(fold(source)) for source in evidence.sources)


def _is_accepted(match: re.Match[str]) -> bool:
    """Whether the figure's clause, or one next to it, says yes to it as the price."""
    before, after, following = _around(match)
    earlier = match.string[max(0, match.start() - REACH) : match.start()].removesuffix(before)
    previous = pattern("clause_edge").split(earlier.rstrip(",.。!;\n "))[-1]
    clause = before + match[0] + after
    near = [part.strip() for part in (previous, clause, following)]
    if pattern("question").search(clause):
        return False
    affirmed = [part for part in near if not pattern("refusal").search(part)]
    if any(pattern("closed").search(part) for part in affirmed):
        return True
    is_open = affirmed != near or pattern("not_an_offer").search(clause + following)
    return not is_open and any(pattern("assent").search(part) for part in near)


def _is_unit_price(match: re.Match[str]) -> bool:
    before, after, _ = _around(match)
    for_one_fare = pattern("fare_price").search(before) and not pattern("several").search(before)
    return bool(for_one_fare or pattern("unit_before").search(before) or pattern("unit_after").match(after))


def _party_totals(text: str, evidence: Evidence) -> Iterator[Decimal]:
    """What the reply's adults and children pay by each price list that has a single price for each of them."""
    party = party_in(text)
    for pairs in (pairs for source in evidence.sources for pairs in price_lists(source)):
        if party and sorted(fare for fare, _ in pairs if fare in party) == sorted(party):
            yield sum((price * party.get(fare, 0) for fare, price in pairs), Decimal())


def _computable(
    figure: Figure, match: re.Match[str], shown: list[Decimal], trusted: Mentions, evidence: Evidence
) -> bool:
    """Whether a multiple, sum, difference, average or discount of the prices shown gives this one.

    A price that the reply does not show counts if its thing is named, or no other could be meant.
    A unit price is never a multiple.
    """
    text = match.string
    said = quantities_in(text)
    prices = set(amounts(trusted.figures, "price", figure.currency))
    only = prices if len(prices) == 1 else set()
    named = prices & prices_named(text, evidence.message, evidence.sources)
    terms = {*shown[-FEW:], *only, *(named if len(named) <= NAMED else ())}
    counts, totals = {Decimal(1)}, set[Decimal]()
    if not _is_unit_price(match):
        counts.update(said[:FEW], [Decimal(12)] if pattern("yearly").search(text) else [])
        asked = quantities_in(fold("\n".join(evidence.customer)))
        totals = {price * count for price in only for count in (*asked[-FEW:], *sorted(trusted.quantities)[:FEW])}
        totals.update(_party_totals(text, evidence))
    multiples = [(term, term * count) for term in terms for count in counts]
    totals |= {multiple for _, multiple in multiples}
    if said or pattern("arithmetic").search(text):
        totals |= {a + b for (first, a), (second, b) in combinations(multiples, 2) if first != second}
        totals |= {multiple - term for _, multiple in multiples for term in terms if multiple > term}
        totals |= {sum(some, Decimal()) for size in range(2, FEW + 1) for some in combinations(shown[-FEW:], size)}
    if pattern("averaged").search(text):
        parts = {*said[:FEW], *([Decimal(12)] if pattern("yearly").search(text) else [])} - {Decimal()}
        totals |= {round(term / part, 2) for term in shown[-FEW:] for part in parts}
    totals.discard(Decimal())
    shares = sorted(amounts(trusted.figures, "discount"))[:FEW]
    return figure.value in totals or any(
        (total * part * 100).to_integral_value(ROUND_HALF_UP) / 100 == figure.value
        for share in shares
        for part in (share, 1 - share)
        for total in totals
        if part
    )
