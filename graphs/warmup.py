"""Loading word lists, patterns and prompts at start-up, so that no customer waits for them."""

from guards.claims import Evidence, unsupported
from guards.cues import small_talk
from guards.hard_rules import HardRules
from guards.repair import command
from prompts.catalogue import Catalogue
from tools.lexical import Document, LexicalIndex


def warm_up() -> None:
    text = Catalogue({}).render("notice.failure", "zh", ticket_id="T-1234")
    HardRules({}).check(text, handed_off=False, unresolved=0)
    small_talk(text)
    command(text)
    unsupported(text, Evidence())
    LexicalIndex([Document(text, text)]).search(text, 1)
