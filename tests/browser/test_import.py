def test_two_windows_files_are_shown_corrected_and_opened(visit):
    tab = visit("sandbox/#scene=yarn", reduced_motion="reduce")
    rows = {"sun.csv": "Soleil;1;0;0;0;0", "venus.csv": "Vénus;0;0,72;0;0;35"}
    files = [
        {"name": name, "mimeType": "text/csv", "buffer": f"nom;masse;x;y;vx;vy\r\n{row}".encode("cp1252")}
        for name, row in rows.items()
    ]
    tab.page.set_input_files("input[type=file]", files)
    dialog = tab.page.get_by_role("dialog", name="How this was read")
    dialog.get_by_label("Length, speed and mass").select_option("AU,km/s,Msun")
    dialog.get_by_text("Orbits Soleil in 221 days").wait_for()
    assert tab.python("len(app.system)") == 3
    dialog.get_by_role("button", name="Open").click()
    tab.until("len(app.system) == 2")
    assert tab.python("app.system['Vénus'].x") == 0.72
    assert not dialog.is_visible()
