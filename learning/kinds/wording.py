"""Patches to what a node says: to everyone, or to one segment."""

from collections.abc import Iterable, Iterator
from typing import get_args

from pydantic import Field, field_validator

from domain.errors import Invalid
from domain.nodes.base import NodeName
from domain.tenants import Name
from domain.text import Language
from domain.wording import Text
from graphs.snapshot import Snapshot
from learning.change import Value, WorkflowChange
from learning.places import AIM, places, wording_of
from storage import segments
from storage.database import Row, Scope


def node_target(workflow: str, node: str) -> str:
    return f"node:{workflow}/{node}"


class Wording(WorkflowChange):
    """A language that it leaves out keeps its wording, and so do the segments."""

    KIND = "wording"

    node: NodeName
    wording: dict[str, Text] = Field(min_length=1, max_length=250, description="By field, such as `text`.")

    @field_validator("wording")
    @classmethod
    def _is_for_one_audience(cls, wording: dict[str, Text]) -> dict[str, Text]:
        if any(text.segments for text in wording.values()):
            raise ValueError("a segment's wording is a patch of the kind `segment_wording`")
        return wording

    @property
    def target(self) -> str:
        return node_target(self.workflow, self.node)

    @property
    def audience(self) -> str | None:
        return None

    def taken(self, document: Row) -> Value:
        return wording_of(document, self.node)

    def put(self, document: Row, value: Value) -> None:
        for field, (holder, key) in places(document, self.node).items():
            holder[key] = value.get(field, holder[key])

    def revised(self, before: Value) -> Value:
        if unknown := [field for field in self.wording if field not in before]:
            raise Invalid(f"`{self.node}` has no wording `{unknown[0]}`; it has: {', '.join(before) or 'none'}")
        merged = {field: self._merged(Text.model_validate(before[field]), new) for field, new in self.wording.items()}
        after = before | {field: text.model_dump(mode="json", exclude_defaults=True) for field, text in merged.items()}
        if not isinstance(after.get(AIM, ""), str):
            raise Invalid(f"`{AIM}` is one template, for every language and segment")
        return after

    def texts(self, before: Value) -> Iterable[str]:
        return {source for text in self.wording.values() for source in (text.zh, text.en) if source}

    def swaps(self, before: Value) -> Iterator[tuple[Language, str, str]]:
        """Each template that its audience would get in place of another."""
        among = [self.audience] if self.audience else []
        for field, after in self.revised(before).items():
            for language in get_args(Language):
                old, new = (Text.model_validate(text).source(language, among) for text in (before[field], after))
                if old != new:
                    yield language, old, new

    def _merged(self, old: Text, new: Text) -> Text:
        return old.model_copy(update={"zh": new.zh or old.zh, "en": new.en or old.en})


class SegmentWording(Wording):
    KIND = "segment_wording"

    segment: Name

    @property
    def audience(self) -> str:
        return self.segment

    async def preview(self, db: Scope, tenant: Snapshot, value: Value) -> Snapshot:
        if self.segment not in await segments.load(db):
            raise Invalid(f"there is no segment `{self.segment}`")
        return await super().preview(db, tenant, value)

    def _merged(self, old: Text, new: Text) -> Text:
        own = old.segments.get(self.segment) or old.model_copy(update={"segments": {}})
        return old.model_copy(update={"segments": old.segments | {self.segment: super()._merged(own, new)}})


KINDS = [Wording, SegmentWording]
