// Streamlit reports no clicks from a chart whose lasso is in hand, so this listens to Plotly itself.

export default function ({ setTriggerValue }) {
  const report = ({ points }) => {
    const row = points.find(point => point.customdata)?.customdata[0]
    if (row !== undefined) setTriggerValue("event", { row })
  }
  // Charts come and go with their figures, so each is taken up as it is pressed.
  const takeUp = event => {
    const plot = event.target.closest?.('[class*="st-key-pickable_"] .js-plotly-plot')
    if (!plot) return
    if (plot.reportRow) plot.removeListener("plotly_click", plot.reportRow)
    plot.on("plotly_click", (plot.reportRow = report))
  }
  // This function runs again on every update, and only its latest listener may remain.
  document.removeEventListener("pointerdown", document.takeUpPlot, true)
  document.addEventListener("pointerdown", (document.takeUpPlot = takeUp), true)
  return () => document.removeEventListener("pointerdown", takeUp, true)
}
