"""What commit 5f4412a released keeps working. Later releases may add to it, and change nothing."""

import io
import json
import subprocess
import tarfile

import pytest

import cardgen
from cardgen.codes.registry import REGISTRY
from tests.released import observe

RELEASE = "5f4412a"


def expected(name):
    return json.loads((observe.HERE / "expected" / f"{name}.json").read_text("utf-8"))


def without_additions(now, then):
    """`now` without the keys that its maps have gained since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


def required(data, path=()):
    if isinstance(data, dict):
        return {found for key, value in data.items() for found in required(value, (*path, key))}
    return {path} if data else set()


def names(data):
    return {key: names(value) for key, value in data.items()} if isinstance(data, dict) else None


@pytest.mark.parametrize(
    "part",
    [
        "commands",
        "editions",
        "api",
        "own_engine",
        "stored_manifest",
        "synced",
        pytest.param("printed", marks=pytest.mark.slow),
    ],
)
def test_it_gives_what_the_release_gave(tmp_path, part):
    now = observe.observed(getattr(observe, part), tmp_path)
    assert without_additions(now, expected(part)) == expected(part)


def test_a_cards_own_keys_are_all_that_its_fields_hold(tmp_path):
    now, then = observe.observed(observe.editions, tmp_path)[""], expected("editions")[""]
    assert [card["fields"] for card in now["cards"]] == [card["fields"] for card in then["cards"]]


def test_every_released_code_is_still_registered():
    assert set((observe.HERE / "expected/codes.txt").read_text().split()) - set(REGISTRY) == set()


@pytest.mark.parametrize("kit", observe.KITS)
def test_a_kits_engine_takes_all_that_it_took_and_needs_nothing_new(kit):
    now, then = observe.kit_engines()[kit], expected("kit_engines")[kit]
    assert without_additions(names(now), names(then)) == names(then)

    def is_inside_something_new(path):
        section, name = path[:2]
        if section == "state":
            return "." in name and name.rpartition(".")[0] not in then["state"]
        return section == "verbs" and name not in then["verbs"]

    assert {path for path in required(now) - required(then) if not is_inside_something_new(path)} == set()


@pytest.mark.slow
@pytest.mark.parametrize("kit", observe.KITS)
def test_a_copy_of_a_released_kit_has_no_errors_and_its_examples_hold(tmp_path, kit):
    try:
        command = ["git", "archive", RELEASE, f"cards/{kit}"]
        archive = subprocess.run(command, cwd=observe.HERE.parents[1], capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("This checkout has no history.")
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        for member in filter(tarfile.TarInfo.isfile, tar):
            (tmp_path / member.name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / member.name).write_bytes(tar.extractfile(member).read())
    found = cardgen.check(tmp_path / "cards" / kit)
    assert [str(each) for each in found if each.severity == "error" or each.code == "example-failed"] == []
