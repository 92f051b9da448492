"""From results to pictures: SVG, DOT and Plotly figures, in one theme."""
