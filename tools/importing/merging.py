"""Laying a file's record over the stored one. A column that the file lacks changes nothing."""

from domain.catalogue import Product
from domain.contacts import Details, retagged, unknown
from domain.imports import Record
from domain.orders import Order
from domain.words import REPLACED
from tools.importing.kinds import filled, variant_code

_PLAIN_ENTRY: Record = {"similar": [], "approved": False, "expires_at": None, "attachment": None, "document": None}
_PLAIN_WORD: Record = {"severity": REPLACED, "replacement": None, "is_regex": False}


def entry(old: Record, new: Record) -> Record:
    # Approval is of a wording, so it does not pass to another.
    kept = old | {"document": None} | ({} if old.get("text") == new["text"] else {"approved": False})
    return _PLAIN_ENTRY | filled(kept | new)


def product(old: Record, new: Record) -> Record:
    """Variants that the file does not list stay on sale."""
    stored = old.get("variants", [])
    variants, seen = {variant["code"]: variant for variant in stored}, set()
    stated: set[tuple[str, str]] = set()
    for given in new["variants"]:
        if (code := _code_of(given, stored)) in seen:
            raise ValueError(f"two rows of `{new['sku']}` are about its variant `{code}`")
        seen.add(code)
        stated |= {(code, fare) for fare in given["prices"]}
        earlier = variants.get(code, {})
        prices = filled(earlier.get("prices", {}) | given["prices"])
        variants[code] = filled(earlier | given) | {"code": code, "prices": prices}
    merged = Product(**filled(old | new) | {"variants": list(variants.values())})
    left = {(variant.code, fare) for variant in merged.variants for fare in variant.prices} - stated
    if left and merged.currency != (was := Product(**old).currency):
        raise ValueError(f"`{merged.sku}` is priced in {was}; to change that, give all its prices in {merged.currency}")
    return merged.model_dump(mode="json", exclude_defaults=True)


def _code_of(given: Record, stored: list[Record]) -> str:
    """A row with no code of its own must find its variant, or the old price would stay on sale beside the new."""
    code: str = given["code"]
    if any(code == each["code"] for each in stored) or code != variant_code(given.get("date"), given.get("name")):
        return code
    stated = [name for name in ("date", "name") if given.get(name)]
    alike = [each["code"] for each in stored if all(each.get(name) == given[name] for name in stated)]
    if len(alike) > 1:
        raise ValueError(f"the row could be about any of the variants {', '.join(alike[:5])}; add a variant_code")
    return alike[0] if alike else code


def order(old: Record, new: Record) -> Record:
    return Order(**filled(old | new)).model_dump(mode="json")


def contact(old: Record, new: Record) -> Record:
    """A file can opt a contact out, and never in."""
    details = Details(**{name: new[name] for name in Details.model_fields if name in new})
    merged = retagged(details.laid_over(unknown(new["id"]) | old), new.get("tags", ()), ())  # type: ignore[arg-type]
    record = {name: value for name, value in merged.items() if name not in ("id", "segments")}
    return record | {"opted_out": merged["opted_out"] or new.get("opted_out", False)}


def word(old: Record, new: Record) -> Record:
    """An empty severity must not weaken a word that is there."""
    return _PLAIN_WORD | filled(old | new) | filled({"severity": new.get("severity") or old.get("severity")})
