"""Remakes the manual's pictures: python -m docs.screenshots"""

from pathlib import Path

from tests.browser import App, chromium, serve

# Each picture's address, and what to click there.
SCENES = {
    "tree": ("tree?data=titanic",),
    "node": ("tree?data=iris&node=3", "Histograms"),
    "splits": ("splits?data=iris&node=3",),
    "boundaries": ("boundaries?data=five_regions",),
    "importance": ("importance?data=iris",),
    "dependence": ("dependence?data=ames",),
    "pruning": ("pruning?data=ames",),
    "instability": ("instability?data=iris&features=Petal.Length,Petal.Width",),
    "forest": ("forest?data=moons",),
    "predict": ("predict?data=titanic",),
    "lesson": ("?lesson=impurity&step=3&present=true",),
}


def main() -> None:
    folder = Path(__file__).parent / "pictures"
    folder.mkdir(exist_ok=True)
    with serve(quiet=True) as address, chromium() as browser:
        for name, (link, *clicks) in SCENES.items():
            app = App(browser, address, link)
            for text in clicks:
                app.click(text)
            app.page.mouse.move(0, 0)
            app.page.wait_for_timeout(1500)  # Plotly draws after the script has finished
            app.page.screenshot(path=folder / f"{name}.png")
            app.page.close()


if __name__ == "__main__":
    main()
