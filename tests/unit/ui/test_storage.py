import pytest

from chromatic_orbits.studio import link
from driver import Driver


def with_launches(count, **options):
    driver = Driver.empty_sky(**options)
    for launch in range(count):
        driver.tap(150 + 40 * launch, 0)
        driver.play(1, hz=10)
    return driver


def saved_launches(driver):
    return sorted(len(link.decode(work["text"], link.FILE).commands) for work in driver.works().values())


def test_a_bare_visit_reopens_the_last_painting():
    first = with_launches(2)
    first.send("pause")
    first.close()
    second = Driver(stored=first.stored)
    assert second.view["arrival"] == "Your painting is arriving"
    second.settle()
    assert second.room.digest() == first.room.digest()
    second.tap(0, 300)
    assert saved_launches(second) == [3]


@pytest.mark.parametrize(
    ("event", "details"), [("seed", {"value": "dahlia"}), ("address", {"fragment": "seed=x"}), ("reset", {})]
)
def test_opening_something_else_keeps_the_work(event, details):
    driver = with_launches(2)
    driver.send(event, **details)
    driver.tap(0, 300)
    assert saved_launches(driver) == [1, 2]


def test_two_tabs_never_write_over_each_other():
    first = with_launches(2)
    second = Driver(stored=first.stored)
    for driver, launches in ((first, 1), (second, 2), (first, 2)):
        for _ in range(launches):
            driver.tap(0, 300)
    assert saved_launches(first) == [4, 5]


def test_a_named_painting_stays_as_it_was_kept():
    driver = with_launches(2)
    driver.send("keep", value="  <b>Mine</b>  ")
    key = next(key for key, work in driver.works().items() if work["name"] == "<b>Mine</b>")
    kept = driver.stored[key]
    driver.send("open_saved", key=key)
    driver.tap(0, 300)
    assert driver.stored[key] == kept
    assert saved_launches(driver) == [2, 3]


def test_naming_the_current_draft_keeps_it_from_other_tabs():
    first = with_launches(2)
    second = Driver(stored=first.stored)
    first.send("rename", key=first.cards()[0]["key"], value="Keeper")
    second.tap(0, 300)
    assert sorted(work["name"] for work in first.works().values()) == ["", "Keeper"]


def test_a_deleted_painting_stays_deleted_until_it_is_brought_back():
    driver = with_launches(2)
    driver.send("delete", key=driver.cards()[0]["key"])
    driver.play(5, hz=10)
    assert not driver.works()
    driver.send("undelete")
    assert saved_launches(driver) == [2]


def test_reset_leaves_nothing_to_reopen():
    driver = with_launches(1)
    driver.send("reset")
    assert Driver(stored=driver.stored).view["untouched"]
