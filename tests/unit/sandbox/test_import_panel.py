import pytest

from sandbox_driver import Sandbox

IN_SI = b"name,m,x,y,vx,vy\nSun,1.989e30,0,0,0,0\nEarth,5.972e24,1.496e11,0,0,29780"


def offered(data):
    sandbox = Sandbox.on("yarn")
    sandbox.send("file", name="class.csv", data=data)
    return sandbox


def test_nothing_changes_until_it_is_opened():
    sandbox = Sandbox.on("yarn")
    before = sandbox.room.digest(), dict(sandbox.stored)
    sandbox.send("file", name="class.csv", data=IN_SI)
    sandbox.send("import_units", value="plain")
    sandbox.send("import_cancel")
    sandbox.send("import_open")
    assert (sandbox.room.digest(), sandbox.stored) == before


def test_it_asks_for_missing_units_and_offers_those_that_fit():
    sandbox = offered(IN_SI)
    assert ("Are they right?" in sandbox.view["import.question"], sandbox.view["import.units"]) == (True, "m,m/s,kg")
    assert sandbox.view["importBodies"][1]["orbit"] == "Orbits Sun in 365 days, e = 0.00"
    sandbox.send("import_open")
    assert (sandbox.system.units, sandbox.system["Earth"].x, sandbox.view["title"]) == (
        ("m", "s", "kg"),
        1.496e11,
        "class",
    )


def test_with_no_units_that_fit_it_waits_for_an_answer():
    sandbox = offered(b"m,x,y,vx,vy\n1,0,0,0,0\n0,1,0,0,1000")
    assert not sandbox.view["import.ready"]
    sandbox.send("import_g", value="1e6")
    sandbox.send("import_open")
    assert sandbox.system.elements(1).e == pytest.approx(0)


def test_columns_units_and_the_moment_can_be_corrected():
    sandbox = offered(b"t,name,heft,x (km),y,vx (m/s),vy\n0,A,2,1,0,0,0\n5,A,2,7,0,0,0")
    assert "has no m" in sandbox.view["import.problem"]
    sandbox.send("import_meaning", key="2", value="m")
    sandbox.send("import_unit", key="2", value="km")
    assert ("cannot be in km" in sandbox.view["import.problem"], sandbox.view["import.ready"]) == (True, False)
    sandbox.send("import_unit", key="2", value="Earth masses")
    sandbox.send("import_moment", value="5")
    sandbox.send("import_open")
    assert (sandbox.system.units, sandbox.system.m[0], sandbox.system.x[0]) == (("km", "s", "Mearth"), 2, 7)


def test_a_table_with_no_header_is_shown_with_a_guess():
    sandbox = offered(b"0 0 0 0 1\n-1 0 0 1 0.001")
    assert [column["meaning"] for column in sandbox.view["importColumns"]] == ["x", "y", "vx", "vy", "m"]
    assert "guess" in sandbox.view["importNotes"][0]["note"]
