// Each chart becomes a still SVG, which scales with the page on any screen or paper.
(async () => {
  for (const place of document.querySelectorAll(".chart")) {
    const figure = JSON.parse(place.dataset.figure);
    const { width, height } = figure.layout;
    const svg = await Plotly.toImage(figure, { format: "svg", width, height, imageDataOnly: true });
    place.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  }
  document.body.dataset.drawn = "";
})();
