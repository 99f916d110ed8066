"""An export replaces an untouched export, and nothing that someone has edited."""

import json
from pathlib import Path

import pytest

from studio.exchange.export import LANGUAGES, EditedFileError, write_preset
from studio.exchange.importer import read_preset
from studio.project.edits import edited
from studio.project.storage import load_project
from studio.project.templates import create_project
from tests.samples import sample, sample_root

FIRST_EXPORTS = Path(__file__).parent / "first_exports"
"""Written by Winstage 0.1 from the format-1 projects."""
FORMAT_1 = Path(__file__).parents[2] / "fixtures/format-1"
SAVED_AS = {
    "as it is": lambda text: text,
    "by git on Windows": lambda text: text.replace("\n", "\r\n"),
    "with a byte-order mark": lambda text: "\ufeff" + text,
    "with no last line end": str.rstrip,
}


def export(output, project=None, **options):
    write_preset(sample_root(), project or sample(), "coin_spill", output, **options)
    return output.read_text("utf-8")


def tuned():
    return edited(sample(), {("presets", "coin_spill", "config", "gravityY"): 777})


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("saved", SAVED_AS)
def test_an_untouched_export_is_replaced_and_imports_again(language, saved, tmp_path):
    output = tmp_path / f"spill.{language}"
    output.write_bytes(SAVED_AS[saved](export(output)).encode())
    reading = read_preset(export(output, tuned()), sample())
    assert (reading.preset, reading.problems) == (tuned().presets["coin_spill"], [])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("4000", "4001").encode(),
        lambda text: f"{text}// Mine\n".encode(),
        lambda text: f"// Mine\n{text}".encode(),
        lambda text: text.encode("utf-16"),
        lambda _: b"[1]",
    ],
)
def test_an_edited_file_stays_unless_the_user_says_so(language, edit, tmp_path):
    output = tmp_path / f"spill.{language}"
    output.write_bytes(mine := edit(export(output)))
    with pytest.raises(EditedFileError):
        export(output)
    assert output.read_bytes() == mine
    assert "777" in export(output, tuned(), replace=True)


@pytest.mark.parametrize("name", ["cards.js", "cards.json", "slot.ts"])
def test_an_export_of_the_first_version_is_known_while_it_has_todays_values(name, tmp_path):
    output = tmp_path / name
    project, first = load_project(FORMAT_1 / output.stem), (FIRST_EXPORTS / name).read_text("utf-8")
    output.write_text(
        first.replace("stopMs: ", "stopMs: 1 + ", 1).replace('"lifespan": ', '"lifespan": 1'), "utf-8"
    )
    with pytest.raises(EditedFileError):
        export(output, project)
    output.write_text(first, "utf-8-sig", newline="\r\n")
    assert "checksum" in export(output, project).lower()


def test_an_empty_file_holds_nothing_to_lose(tmp_path):
    (output := tmp_path / "spill.js").touch()
    assert "export function play" in export(output)


def test_exported_json_serves_as_a_projects_own_preset(tmp_path):
    create_project(tmp_path, "cards")
    data = json.loads(export(tmp_path / "presets/copy.json", tuned()))
    assert data.keys() >= {"format", "config", "anims", "gravity_wells"}
    assert load_project(tmp_path).presets["copy"] == tuned().presets["coin_spill"]
