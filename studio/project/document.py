"""`document.json`: document control, which popups are out of scope, and who has signed what off."""

import datetime
from typing import Literal, TypeAlias

from pydantic import Field

from studio.base.model import FileModel, Model
from studio.project.prose import Text

VersionStatus: TypeAlias = Literal["not started", "in progress", "done", "out of scope"]


class ClientVersion(Model):
    name: Text = Field(min_length=1)
    status: VersionStatus = "not started"


class Popup(Model):
    """Its rules are those of its phases."""

    out_of_scope: bool = False


class SignOff(Model):
    name: Text = Field(min_length=1)
    date: datetime.date
    covers: Text = Field("", description="A digest of what was signed, so that a change to it is noticed.")


class FlowDocument(FileModel):
    feature_id: Text = ""
    phase: Text = Field("", description="The stage of production that the work belongs to.")
    ticket: Text = ""
    sources: Text = Field("", description="The documents and code that the flow was drawn from.")
    versions: tuple[ClientVersion, ...] = Field((), max_length=50)
    popups: dict[str, Popup] = Field(default_factory=dict)
    out_of_scope: tuple[Text, ...] = Field((), description="Keys of document control, or checklist items.")
    sign_offs: dict[str, SignOff] = Field(default_factory=dict, description="By checklist item.")

    def popup(self, name: str) -> Popup:
        return self.popups.get(name) or Popup()
