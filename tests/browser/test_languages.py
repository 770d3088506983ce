"""Choosing a language, and what only a browser shows of it: the page's own text, its fit, and the offline copy."""

import re

from playwright.sync_api import expect

from browser.test_access import NARROW
from browser.test_lessons import BLOCK_STORAGE

NO_WORKERS = "self.Worker = class extends EventTarget { postMessage() {} };"
ALL_TEXT = """() => {
  const texts = [];
  const read = (element) => {
    if (element.matches("script, noscript, code, [translate=no]")) return;
    texts.push(...["aria-label", "title", "placeholder", "alt", "label"].map((name) => element.getAttribute(name)));
    for (const node of (element.content?.childNodes ?? element.childNodes)) {
      if (node instanceof Element) read(node);
      else texts.push(node.data);
    }
  };
  read(document.documentElement);
  return texts.filter(Boolean);
}"""
MISFITS = """() => [...document.querySelectorAll("body *")].filter((element) => {
  const words = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
  if (!element.checkVisibility() || element.closest(".unseen, .key-hint, .scale-bar, svg")) return false;
  const { left, right } = element.getBoundingClientRect();
  const spills = words && element.clientWidth && element.scrollWidth > element.clientWidth + 1;
  return spills || ((words || element.matches("a, button, input, select")) && (left < -1 || right > innerWidth + 1));
}).map((element) => element.textContent.trim() || element.outerHTML)"""


def languages_fetched(site):
    return [name.partition("/")[2][:2] for name, _ in site.served if name.startswith("languages/")]


def test_a_page_in_the_pseudo_language_keeps_no_english_even_with_storage_blocked(visit, site):
    page = visit("embed/", wait=False, script=NO_WORKERS + BLOCK_STORAGE).page
    for room in ("sandbox/", "", "lessons/", "loops/", "embed/"):
        page.goto(f"{site.url}{room}?lang=en-XA")
        page.wait_for_selector("[data-translated]:not([hidden])", state="attached")
        texts = page.evaluate(ALL_TEXT)
        assert len(texts) > 100
        assert [text for text in texts if re.search("[A-Za-z]{2}", text)] == []


def test_german_from_the_browsers_setting_fits_the_narrowest_phone(visit, site):
    prefer = "Object.defineProperty(navigator, 'languages', { value: ['it-CH', 'de-CH', 'en'] })"
    tab = visit("sandbox/#scene=to-mars", **NARROW, script=prefer, reduced_motion="reduce")
    page = tab.page
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.get_by_role("heading", level=1)).to_have_text("Flug zum Mars")
    assert page.evaluate(MISFITS) == []
    page.locator("select[data-do=select]").select_option(label="Erde", force=True)
    page.locator("[data-do=add_step]").dispatch_event("click")
    for button in page.locator(".tabs [data-do=panel]").all():
        button.click()
        tab.quiet()
        assert page.evaluate(MISFITS) == []
    tab.press("Hilfe")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert page.evaluate(MISFITS) == []
    assert languages_fetched(site) == ["de"]


def test_the_menu_changes_language_with_nothing_lost_and_then_works_offline(visit, site):
    tab = visit(**NARROW, reduced_motion="reduce", offline=True)
    page = tab.page
    tab.press("Reset")
    page.mouse.click(230, 320)
    tab.press("Pause")
    tab.settle()
    digest = tab.python("app.digest()")
    expect(page.get_by_text("it works offline")).to_be_visible()
    assert languages_fetched(site) == []

    page.get_by_label("Language").select_option("de")
    expect(page.locator("html[lang=de][data-engine=ready]")).to_be_attached()
    tab.settle()
    assert tab.python("app.digest()") == digest
    tab.press("Verfeinern")
    assert page.evaluate(MISFITS) == []

    site.stop()
    page.goto(site.url + "#p1.damaged")
    expect(page.get_by_role("alert")).to_contain_text("Dieser Link ist beschädigt")
    expect(page.get_by_text("stammt von einem Sprachmodell")).to_be_visible()
    assert languages_fetched(site) == ["de"]
