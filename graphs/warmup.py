"""Loading word lists, patterns and prompts at start-up, so that no customer waits for them."""

from domain.goals import read_goals
from domain.times import system_clock
from guards.claims import Evidence, unsupported
from guards.cues import small_talk
from guards.hard_rules import HardRules
from guards.repair import command
from prompts.catalogue import Catalogue
from prompts.documents import built_in_workflow
from tools.lexical import LexicalIndex
from tools.questions import Document


def warm_up() -> None:
    text = Catalogue({}).render("notice.failure", "zh", ticket_id="T-1234")
    HardRules({}).check(text, handed_off=False, unresolved=0)
    small_talk(text)
    command(text)
    read_goals(text, built_in_workflow("travel").goals, asked=None, known={}, today=system_clock().date())
    unsupported(text, Evidence())
    LexicalIndex([Document(text, text)]).search(text, 1)
