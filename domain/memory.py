"""What is remembered of a contact and a thread."""

from pydantic import BaseModel, ConfigDict


class MemoryPolicy(BaseModel):
    model_config = ConfigDict(extra="forbid")
