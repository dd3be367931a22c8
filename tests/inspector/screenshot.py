"""Takes docs/inspector.png: a lie about the lover, spreading through the town."""

from contextlib import closing

from browser import ROOT, Browser, Daemon

with closing(Daemon()) as daemon, closing(Browser()) as page:
    daemon.hearsay("sim", "town", "--trials=0", "--liars=0")
    page.prefer("light")
    page.open(daemon, "rumours", world="town", subject="figure-1", attr="hair_texture")
    assert page.texts(".graph .link.lie"), "the town no longer lies about that"
    page.driver.save_screenshot(str(ROOT / "docs" / "inspector.png"))
    print("Drew docs/inspector.png")
